-- One row per window and row of its opening (attempt_number 0), then per attempt and concept in it.
-- An attempt is in the window that scores it, and may warm up the next one.
with steps as (
    select *, (attempt_number - 1) // $window_steps as window_number
    from attempt_concepts
    union all
    select *, (attempt_number - 1) // $window_steps + 1
    from attempt_concepts
    where (attempt_number - 1) % $window_steps >= $window_steps - $warm_up_steps
),

window_rows as (
    select student_key, window_number, 0 as attempt_number, exercise_id, is_correct, concept_key, attempts, recent_attempts, cpc_change
    from window_openings
    union all
    select student_key, window_number, attempt_number, exercise_id, is_correct, concept_key, 1, 1, cpc_change
    from steps
)

select
    student_key, first_attempt, first_scored_attempt - first_attempt as warm_up,
    attempt_number, exercise_id, is_correct::integer, concept_key, attempts, recent_attempts, cpc_change,
    window_counts.* exclude (student_key, attempt_number, concept_key)
from window_rows
join chosen_windows using (student_key, window_number)
left join window_counts using (student_key, attempt_number, concept_key)
order by student_key, first_attempt, attempt_number, exercise_id, is_correct, concept_key
