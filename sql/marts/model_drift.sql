-- One row per run that met new attempts: how well the tracing model in use predicted them, before
-- any training on them. Each student's first attempt is left out, as in model_metrics.
--
-- run_id: The run, as in runs.
-- model_id: The model that was in use, as in models.
-- attempts: How many attempts arrived since the previous row, or since the model was trained. On a
--   night with training, a large log's figures are of a sample of the students, and so is this count.
-- log_loss: Their mean cross-entropy; lower is better.
-- auc: The area under the ROC curve; null if the answers are all right or all wrong.
-- accuracy: The share whose likelier outcome happened.
-- calibration_error: How far the predicted share correct is from the real one, as in model_metrics.
select run_id, model_id, attempts, log_loss, auc, accuracy, calibration_error
from model_drift
order by run_id
