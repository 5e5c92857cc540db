-- One row per student whose stored scores for the $task no longer hold: they are to be scored again, or have gone.
select student_code, student_id
from scored_students
where task = $task
    and (student_code in (select student_code from unscored_students) or student_code not in (select student_code from students_to_score))
