-- One row per student whose stored scores no longer hold: they are to be scored again, or have gone.
select student_code
from scored_students
where student_code in (select student_code from unscored_students) or student_code not in (select student_code from students)
