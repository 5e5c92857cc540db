-- One row per attempt but a student's first, which the literature leaves out of its metrics.
-- The order fixes the rounding of the sums that are made from it.
select
    list_position(['fit', 'validation', 'live'], split_of(attempt_id, is_held_out, last_attempt_id, has_validation)) - 1 as split,
    logit,
    is_correct::integer
from attempt_scores
join students using (student_code)
join attempts using (student_key, attempt_number)
cross join (from tracing_scored join tracing_models using (model_id))
where attempt_number > 1
order by attempt_id
