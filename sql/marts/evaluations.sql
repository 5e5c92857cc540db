-- One row per task that `tracebook evaluate` has been run on: its latest evaluation.
--
-- task: What was evaluated: tracing or grading.
-- run_id: The run that did it, as in runs.
-- evaluated_at: When it ended.
-- folds: How many parts the students were split into; null for grading, as are the next two.
-- rounds: How many of the parts were tested.
-- students: How many students the figures rest on.
-- data_fingerprint: A hash of the data at the time; for tracing, as in models.
select task, run_id, evaluated_at, folds, rounds, students, data_fingerprint
from evaluations
order by task
