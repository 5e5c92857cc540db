-- One row per question and school or subgroup of the roster: question_quality for those students alone.
-- The students with a rated answer to the question are pooled and suppressed as in group_comparison,
-- with the same limits, and a suppressed group has no row.
--
-- question_id: The question, as the script names it.
-- attribute: school_id, or a further column of the roster.
-- subgroup: The value in it that these students share; (no value) for none; (others) for the
--     suppressed groups together.
-- answers: How many answers to the question those with a rated one gave.
-- rated_answers: How many have both a predicted score and ratings within range.
-- r: Pearson's correlation of their predicted scores, each made without its own rating, with human_score.
-- qwk: The quadratic weighted kappa of the same, unrounded.
-- mean_difference: Mean predicted minus mean human score, in standard deviations of the whole
--     question's human scores.
-- twice_rated_answers: How many answers have two raters or more.
-- raters_r: The correlation of those answers' first two raters, in order of rater_id. Null for
--     the whole attribute if in any of its rows those answers come from one to nine students.
-- raters_qwk: The quadratic weighted kappa of the same, and null with it.
-- verdict: trust, do not trust, too few ratings, or ratings do not vary.
-- reason: The verdict's grounds, in plain words.
select *
from rater_agreement
where attribute is not null
order by question_id, attribute, subgroup
