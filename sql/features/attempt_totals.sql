-- One row: what a tracing model trained now would be trained on.
select
    count(*) as attempts,
    max(attempt_id) as last_attempt_id,
    printf('%016x', coalesce(bit_xor(hash(hash(student_id, attempt_number, item_id, exercise_id, is_correct, answered_at))), 0)) as fingerprint
from attempts
join students using (student_key)
join items using (item_key)
