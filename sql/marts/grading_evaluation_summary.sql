-- One row, once `tracebook evaluate grading` has been run: what it rests on, and what it recommends.
--
-- answers: How many rated answers the correlations are over.
-- raters_r: The mean correlation between two raters.
-- raters_reason: Why that is null.
-- specific_subcorpora: The subfolders of data/corpus taken as specific to the script; "." is the
--   files outside any. Null if there is no corpus.
-- general_subcorpora: The other subfolders; null if there are none.
-- skipped: Which experiments could not be run, and why; null if all were.
-- recommended_dimensions: The value to give grading.dimensions; null if no setting agrees with
--   the raters beyond chance.
-- recommended_threshold: The same for grading.threshold.
select
    answers, raters_r, raters_reason, specific_subcorpora, general_subcorpora, skipped,
    recommended_dimensions, recommended_threshold
from grading_evaluation_summary
