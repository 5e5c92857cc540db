-- name: add
insert into models (task, name, settings, data_fingerprint, is_in_use, run_id, trained_at)
values ($task, $name, $settings, $fingerprint, false, nullif($run_id, 0), now())
returning model_id

-- name: add_split
insert into tracing_models values ($id, $last_attempt_id, $has_validation, null)

-- name: in_use
select model_id from models where task = $task and is_in_use

-- name: parts
select content from model_parts where model_id = $id order by part_number

-- name: head
select content from model_heads where model_id = $id order by part_number

-- name: drop_head
delete from model_heads

-- name: begin_metrics
create or replace temp table new_metrics (split text, name text, value double, reason text)

-- name: replace_metrics
delete from model_metrics where model_id = $id and (split, metric) in (select split, name from new_metrics);
insert into model_metrics select $id, split, name, value, if(value is null, reason, null) from new_metrics;

-- name: newest
-- The task's newest model, if it had the same settings and the decision about it still stands.
select model_id as id, run_id, data_fingerprint as fingerprint, is_in_use
from models
where model_id = (select max(model_id) from models where task = $task having bool_or(is_in_use))
    and settings::text = $settings
    and (select arg_max(decision, decision_id) from model_decisions where task = $task) is distinct from 'unpinned'

-- name: decide
insert into model_decisions
    (run_id, task, model_id, previous_model_id, decision, reason, attempts, log_loss, previous_log_loss)
select
    nullif($run_id, 0), task, model_id,
    (select max(model_id) from models as used where used.task = models.task and is_in_use),
    $verdict, $reason, nullif($attempts, 0),
    if($attempts > 0, nullif($log_loss, 'nan'::double), null),
    if($attempts > 0, nullif($previous_log_loss, 'nan'::double), null)
from models where model_id = $id;
update models set is_in_use = model_id = $id, is_pinned = model_id = $id and $verdict = 'pinned'
where task = (select task from models where model_id = $id) and $verdict <> 'rejected';

-- name: pinned
select model_id from models where task = $task and is_pinned

-- name: is_pruned
select is_pruned from models where model_id = $id

-- name: rollback_target
select model_id from rollback_targets where task = $task

-- name: prune
-- The records stay, as grades cite them.
update models set is_pruned = true
where not is_pruned and not is_in_use
    and model_id not in (select model_id from rollback_targets)
    and model_id in (
        select model_id from models qualify row_number() over (partition by task order by model_id desc) > $keep
    );
delete from model_parts where model_id in (select model_id from models where is_pruned);
delete from learned_students where model_id in (select model_id from models where is_pruned);
delete from learned_attempts where model_id in (select model_id from models where is_pruned);
delete from tracing_models where model_id in (select model_id from models where is_pruned);
