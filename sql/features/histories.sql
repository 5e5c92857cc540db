-- One row per student: a fingerprint of all that a model is told of them. It holds no key, so
-- other students' attempts leave it as it is.
select
    student_key,
    count(*) as attempts,
    fingerprint_of((attempt_number, attempt_id, item_code, exercise_id, is_correct, answered_at)) as history
from attempts
join items using (item_key)
group by student_key
