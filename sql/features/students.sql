-- One row per student with an attempt. A tenth are held out of training, by a hash of the id
-- alone, so a student's side of the split never changes.
select
    (row_number() over (order by student_id) - 1)::integer as student_key,
    student_id,
    code_of_student(student_id) as student_code, -- unlike the key, the same every night
    md5_number_lower(student_id) % 10 = 0 as is_held_out,
    (md5_number_lower(student_id) // 10 % 1000000)::integer as lot, -- for any further split
    min(attempt_id) as first_attempt_id
from logged_attempts
group by student_id
