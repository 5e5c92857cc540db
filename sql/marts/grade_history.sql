-- One row per answer and run that changed its predicted score, human score or full marks.
--
-- answer_id: The answer, as its file names it.
-- question_id: The question that it answers.
-- run_id: The run that made the change.
-- changed_at: When that run began.
-- cause: first grade; answer (it was corrected); ratings or script (its question's changed);
--     settings (those under grading changed); or request (run --regrade).
-- previous_score: The score before; null for a first grade.
-- score: The score from this run on: human_score where there is one, else predicted_score.
-- predicted_score: The model's score from this run on.
-- human_score: The mean of the raters' scores from this run on.
-- max_score: Full marks from this run on.
-- model_id: The semantic space that graded the answer.
select
    answer_id, question_id, run_id, started_at as changed_at, cause,
    previous_score, score, predicted_score, human_score, max_score, model_id
from grade_changes
left join runs using (run_id)
order by answer_id, run_id
