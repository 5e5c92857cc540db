-- One row per question and subgroup of the roster: question_quality for those students alone.
-- A subgroup in which under ten students have a rated answer to the question is left out.
--
-- question_id: The question, as the script names it.
-- attribute: The roster's column.
-- subgroup: The value in it that these students share.
-- answers: How many answers they gave.
-- rated_answers: How many have both a predicted score and ratings within range.
-- r: Pearson's correlation of their predicted scores, each made without its own rating, with human_score.
-- qwk: The quadratic weighted kappa of the same, unrounded.
-- mean_difference: Mean predicted minus mean human score, in standard deviations of the whole
--     question's human scores.
-- twice_rated_answers: How many answers have two raters or more.
-- raters_r: The correlation of those answers' first two raters, in order of rater_id.
-- raters_qwk: The quadratic weighted kappa of the same.
-- verdict: trust, do not trust, too few ratings, or ratings do not vary.
-- reason: The verdict's grounds, in plain words.
select *
from rater_agreement
where attribute is not null
order by question_id, attribute, subgroup
