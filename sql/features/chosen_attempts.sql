-- One row per attempt of the students whose windows are being made.
select
    student_key, attempt_number, item_key, exercise_id, is_correct, if(is_correct, 0, credit) as partial,
    epoch_us(answered_at) / 1e6 as answered_second, fold
from attempts
join chosen_students using (student_key)
