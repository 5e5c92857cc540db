-- One row per attempt and concept of the student whom the latest `tracebook evaluate tracing`
-- plotted: their knowledge state, by a tracing model that never saw them.
--
-- student_id: The student, as the log names them.
-- attempt_number: The attempt's place in the student's history at the time, from 1.
-- concept_id: The concept; for an item that has none, "item" and the item's id.
-- concept_name: The concept's name, if the files give one.
-- is_correct: Whether the answer was right.
-- mastery: The model's chance of a right answer on the concept, after the attempt.
-- model: The name of the model that estimated it.
select student_id, attempt_number, concept_id, concept_name, is_correct, mastery, model
from evaluation_mastery
order by attempt_number, concept_id
