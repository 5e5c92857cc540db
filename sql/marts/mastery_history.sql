-- One row per attempt and concept: how the attempt moved the student's mastery of the concept.
--
-- student_id: The student, as the log names them.
-- concept_id: One of the attempt's concepts.
-- attempt_number: The attempt's place in the student's whole history, as in predictions.
-- answered_at: When the student answered, if the log says.
-- is_correct: Whether the answer was right.
-- mastery_before: Mastery after the student's previous attempt on the concept or, at their first,
--   what their other work suggests.
-- mastery: Mastery just after the attempt.
select
    student_id, concept_id, attempt_number, answered_at, is_correct,
    mastery_before::double as mastery_before,
    mastery::double as mastery
from mastery_scores
join students using (student_code)
join attempts using (student_key, attempt_number)
join concepts using (concept_code)
where concept_id is not null
order by student_key, attempt_number, concept_key
