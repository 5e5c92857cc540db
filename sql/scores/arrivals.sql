-- One row per attempt that arrived after $model was trained and after drift was last measured,
-- but for each student's first.
select student_key, attempt_number, attempt_id, is_correct
from attempts
left join (select student_key, learned from imported_histories join students using (student_code) where model_id = $model) using (student_key)
where attempt_number > 1 and not is_learned(attempt_number, answered_at, learned) and attempt_id > greatest(
    (select max(last_attempt_id) from tracing_models where model_id = $model),
    (select arg_max(last_attempt_id, run_id) from model_drift semi join models using (model_id)) -- forgetting starts afresh
)
