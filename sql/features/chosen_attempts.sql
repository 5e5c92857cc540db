-- One row per attempt of the students whose windows are being made.
select student_key, attempt_number, item_key, exercise_id, is_correct, answered_at, fold
from attempts
join chosen_students using (student_key)
