-- tags: reference
-- One row per model ever trained or imported, and not forgotten.
--
-- model_id: The model's number, as other tables cite it.
-- task: tracing, grading or mastery.
-- name: The kind of model, such as ckt.
-- settings: The settings that it was trained with, as JSON.
-- data_fingerprint: A hash of the data that it was trained on.
-- is_in_use: Whether this is the model that scores its task.
-- is_pinned: Whether it stays in use whatever is trained later.
-- is_pruned: Whether only this record of it is left, so that it cannot be used again.
-- run_id: The run that trained it; null if it was imported.
-- trained_at: When it was trained.
select model_id, task, name, settings::text as settings, data_fingerprint, is_in_use, is_pinned, is_pruned, run_id,
    trained_at
from models
order by model_id
