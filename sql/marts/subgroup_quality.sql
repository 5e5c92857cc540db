-- tags: by_question
-- One row per question and school or subgroup of the roster: question_quality for those students alone.
-- Its subgroups are randomized, pooled and withheld as in group_comparison, among the students with a rated answer to
-- the question, and a suppressed group has no row. Only mean_difference is corrected for the randomizing, so the other
-- figures lie a third of the way toward the whole question's.
--
-- question_id: The question, as the script names it.
-- attribute: school_id, or a further column of the roster.
-- subgroup: The value in it that these students share; (no value) for none; (others) for the
--     small groups together.
-- r: Pearson's correlation of their predicted scores, each made without its own rating, with human_score.
-- qwk: The quadratic weighted kappa of the same, with the scores unrounded.
-- mean_difference: Mean predicted minus mean human score, in standard deviations of the whole
--     question's human scores.
-- raters_r: The correlation of the first two raters, in order of rater_id, of answers that have two.
-- raters_qwk: The quadratic weighted kappa of the same.
-- verdict: trust, do not trust, too few ratings, or ratings do not vary.
-- reason: The verdict's grounds, in plain words.
select
    question_id, attribute, subgroup,
    round(r, 2) as r,
    round(qwk, 2) as qwk,
    round(mean_difference, 2) + 0 as mean_difference, -- adding 0 unsigns a zero
    round(raters_r, 2) as raters_r,
    round(raters_qwk, 2) as raters_qwk,
    verdict, reason
from rater_agreement
where attribute is not null
order by question_id, attribute, subgroup
