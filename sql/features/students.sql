-- One row per student with an attempt. A tenth are held out of training, by a hash of the id
-- alone, so a student's side of the split never changes. Newcomers' keys follow those of the last numbering.
select
    (row_number() over (order by earlier.student_key nulls last, student_id) - 1)::integer as student_key,
    student_id,
    code_of_student(student_id) as student_code, -- unlike the key, the same every night
    md5_number_lower(student_id) % 10 = 0 as is_held_out,
    (md5_number_lower(student_id) // 10 % 1000000)::integer as lot, -- for any further split
    first_attempt_id, tonight.logged_rows, tonight.logged, is_partly_timed,
    tonight.logged is distinct from earlier.logged as is_changed
from logged_students as tonight
left join (select student_key, student_id, logged from students) as earlier using (student_id)
order by student_key
