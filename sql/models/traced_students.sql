-- One row per student whom the tracing model $model was trained on, as in learned_students.
with model as (
    select last_attempt_id from tracing_models where model_id = $model
),

seen as (
    select student_key, max(attempt_number) as attempts
    from attempts, model
    where attempt_id <= last_attempt_id
    group by student_key
),

late as (
    select student_key, list(attempt_number order by attempt_number) as late_attempts
    from attempts
    join seen using (student_key)
    cross join model
    where attempt_id > last_attempt_id and attempt_number < seen.attempts
    group by student_key
)

select student_code, seen.attempts, late_attempts
from seen
join students using (student_key)
left join late using (student_key)
order by student_code
