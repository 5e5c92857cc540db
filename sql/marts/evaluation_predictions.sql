-- One row per tracing model and tested attempt of the latest `tracebook evaluate tracing`: what the
-- model expected of a student whom it never saw. Each student's first attempt is left out.
--
-- model: The model's name, as in tracing_evaluation.
-- student_id: The student, as the log names them.
-- attempt_number: The attempt's place in the student's history at the time, from 1.
-- item_id: The item; the concept, where the log names no item.
-- fold: The student's fold, as the file of --split numbers it, or else from 1. The test students of a split are fold 1.
-- is_correct: Whether the answer earned full marks.
-- p_correct: The probability of full marks, from the student's earlier attempts alone.
select model, student_id, attempt_number, item_id, fold, is_correct, 1 / (1 + exp(-logit::double)) as p_correct
from evaluation_predictions
order by model, student_id, attempt_number
