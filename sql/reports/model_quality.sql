-- One row per model in use and metric, measured on data that it was not fitted to.
select task, split, metric, value, reason
from snapshot.model_metrics
join snapshot.models using (model_id)
where is_in_use and split <> 'fit'
order by task desc, split, metric <> 'attempts', metric <> 'auc', metric
