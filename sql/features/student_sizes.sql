-- One row per student, by key, with the size of their windows. Each window's opening has a row for
-- each earlier exercise and outcome, and those rows take about an eighth of the memory of a step's.
select
    is_held_out, lot, first_attempt_id, student_code,
    attempt_concepts + (attempts - 1) // $window_steps * least(attempt_concepts // 2, 2 * (select count(*) from exercises)) // 8 as size
from students
join histories using (student_key)
order by student_key
