-- One row per attempt of the chosen students, in order. A missing time is the least number.
select
    student_key, attempt_number, item_key, exercise_id, credit,
    coalesce(epoch_us(answered_at), -9223372036854775808) as answered_at
from attempts
semi join chosen_evidence_students using (student_key)
order by student_key, attempt_number
