-- One row per decision about a model: after each training, and each pin, rollback, unpin and import.
--
-- decision_id: Rises with time.
-- decided_at: When it was made.
-- run_id: The run that made it; null if a person did.
-- task: tracing, grading or mastery.
-- model_id: The model that it is about, as in models.
-- previous_model_id: The model that was in use until then, if any.
-- decision: promoted (put in use), rejected (stored, but not used), pinned or unpinned.
-- reason: Why, in words.
-- attempts: How many attempts of held-out students two tracing models were compared on.
-- log_loss: The model's log loss on those attempts; lower is better.
-- previous_log_loss: The previous model's log loss on the same attempts.
select decision_id, decided_at, run_id, task, model_id, previous_model_id, decision, reason, attempts, log_loss,
    previous_log_loss
from model_decisions
order by decision_id
