-- One row per model that was in use when the publication was made.
select model_id, task, name, trained_at
from summarised.models
where is_in_use
order by task, model_id
