-- One row per student whose words a semantic space may hold, as in learned_students.
select distinct code_of_student(student_id) as student_code, 0 as attempts
from answers
where student_id is not null
order by student_code
