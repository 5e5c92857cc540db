-- One row per tracing model and metric of the latest `tracebook evaluate tracing`: how well the
-- model predicted students whom it never saw, over all their attempts but the first.
--
-- model: The model's name, as in the setting tracing.model.
-- metric: auc, accuracy, r2, log_loss or calibration_error; auc_minus_ckt, the gain over ckt on
--   the same students; attempts tested; or the mean seconds and epochs of a round.
-- value: The figure; null where it is undefined.
-- low: The lower end of its 95% confidence interval, by a bootstrap over students; null for
--   attempts, seconds and epochs.
-- high: The upper end.
-- reason: Why the value or its interval is undefined.
select model, metric, value, low, high, reason
from tracing_evaluation
order by model, metric
