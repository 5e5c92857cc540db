-- One row per window and row of its opening (attempt_number 0), then per attempt and concept in it.
-- An attempt is in the window that scores it, and may warm up the next one, which rebuilds the model's state.
-- $records is attempt_concepts or attempt_counts.
with records as not materialized (
    select * exclude (prior_attempts, prior_correct), cpc_change(prior_attempts, prior_correct, is_correct) as cpc_change
    from query_table($records)
),

window_rows as (
    select 0 as attempt_number, * from window_openings
    union all by name
    select *, ((attempt_number - 1) // $window_steps)::integer as window_number
    from records
    union all by name
    select records.*, ((attempt_number - 1) // $window_steps + 1)::integer as window_number
    from records
    join (from histories where attempts > $window_steps) as history using (student_key)
    where (attempt_number - 1) % $window_steps >= $window_steps - $warm_up_steps
        and window_number * $window_steps < history.attempts
)

select
    if(window_number = 0, 0, $warm_up_steps)::integer as warm_up,
    (window_number * $window_steps - warm_up + 1)::integer as first_attempt,
    window_rows.* exclude (window_number) replace (is_correct::integer as is_correct)
from window_rows
order by student_key, first_attempt, attempt_number, exercise_id, is_correct, concept_key
