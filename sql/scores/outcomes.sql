-- One row per split, answer and logit, finely rounded: how many attempts there were. A student's
-- first is left out, as in the literature. The order fixes the rounding of the sums made from it.
select
    list_position(['fit', 'validation', 'live'], split) - 1 as split,
    ((step + 0.5) / 16384)::float as logit,
    is_correct::integer,
    attempts
from (
    select
        split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned(attempt_number, answered_at, learned)) as split,
        floor(logit * 16384) as step,
        is_correct,
        count(*) as attempts
    from attempt_scores
    join students using (student_code)
    join attempts using (student_key, attempt_number)
    cross join (from tracing_scored join tracing_models using (model_id))
    left join imported_histories using (model_id, student_code)
    where attempt_number > 1
    group by all
)
order by all
