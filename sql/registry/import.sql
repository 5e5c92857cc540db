-- name: find
select max(model_id) from models
where task = $task and name = $name and data_fingerprint = $fingerprint and trained_at = $trained_at and not is_pruned

-- name: describe
update models set trained_at = $trained_at where model_id = $model;
insert into tracing_models select $model, 0, $has_validation, $until where $task = 'tracing';
