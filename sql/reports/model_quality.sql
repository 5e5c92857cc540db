-- One row per model in use, split and metric.
select task, split, metric, value, reason
from snapshot.model_metrics
join snapshot.models using (model_id)
where is_in_use
order by task desc, split, metric
