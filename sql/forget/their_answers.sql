-- One row per answer of which any version names $student.
select answer_id from answers where student_id = $student
union
select answer_id from corrected_answers where student_id = $student
