-- One row: the latest time among the attempts that the tracing model $model was trained on.
select max(answered_at)
from attempts
where attempt_id <= (select last_attempt_id from tracing_models where model_id = $model)
