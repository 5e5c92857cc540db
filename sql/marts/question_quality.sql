-- tags: by_question
-- One row per question with a graded answer: whether to trust its predicted scores.
--
-- question_id: The question, as the script names it.
-- answers: How many answers it has.
-- rated_answers: How many have both a predicted score and ratings within range.
-- r: Pearson's correlation of their predicted scores, each made without its own rating, with human_score.
-- qwk: The quadratic weighted kappa of the same, unrounded.
-- mean_difference: Mean predicted minus mean human score, in standard deviations of the human scores.
-- twice_rated_answers: How many answers have two raters or more.
-- raters_r: The correlation of those answers' first two raters, in order of rater_id.
-- raters_qwk: The quadratic weighted kappa of the same.
-- verdict: trust, do not trust, too few ratings, or ratings do not vary.
-- reason: The verdict's grounds, in plain words.
select * exclude (attribute, subgroup)
from rater_agreement
where attribute is null
order by question_id
