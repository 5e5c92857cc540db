-- One row per model, split and metric: how well the model did.
--
-- model_id: The model, as in models.
-- split: The attempts or answers that it was measured on.
-- metric: What was measured, such as auc or log_loss.
-- value: The figure; null where it is undefined.
-- reason: Why value is null.
select model_id, split, metric, value, reason
from model_metrics
order by model_id, split, metric
