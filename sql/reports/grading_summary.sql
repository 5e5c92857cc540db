-- One row, if grading has been evaluated: when, on what, its advice, and whether the data has changed since.
select
    evaluated_at, data_fingerprint is distinct from text_fingerprint() as is_stale, answers,
    raters_r, raters_reason, specific_subcorpora, general_subcorpora, skipped,
    recommended_dimensions, recommended_threshold
from snapshot.evaluations, snapshot.grading_evaluation_summary
where task = 'grading'
