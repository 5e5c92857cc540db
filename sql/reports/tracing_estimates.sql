-- One row per evaluated model and metric that is defined, the model with the best AUC first.
select model, metric, value, coalesce(low, value) as low, coalesce(high, value) as high
from snapshot.tracing_evaluation
where value is not null
order by max(value) filter (metric = 'auc') over (partition by model) desc, model, metric
