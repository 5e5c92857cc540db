-- How the model in use predicts the attempts that have just arrived.

-- name: students
select distinct student_key from arrivals order by all

-- name: attempts
select student_key, attempt_number from arrivals order by all

-- name: record
insert into model_drift
select $run_id, $model, last_attempt_id, $attempts, $log_loss, $auc, $accuracy, $calibration_error from attempt_totals

-- name: arrivals
-- One row per attempt that arrived after $model was trained and after drift was last measured,
-- but for each student's first.
select student_key, attempt_number, attempt_id, is_correct
from attempts
anti join learned_by($model, 'attempts', 'students', 'items') using (student_key, attempt_number)
where attempt_number > 1 and attempt_id > greatest(
    (select max(last_attempt_id) from tracing_models where model_id = $model),
    (select arg_max(last_attempt_id, run_id) from model_drift semi join models using (model_id)) -- forgetting starts afresh
)

-- name: outcomes
-- One row per attempt of arrivals, as it was scored. The order fixes the rounding of the sums
-- that are made from it.
select logit, arrivals.is_correct::integer as is_correct
from arrivals
join students using (student_key)
join attempt_scores using (student_code, attempt_number)
order by arrivals.attempt_id
