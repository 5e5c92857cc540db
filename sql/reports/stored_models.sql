-- One row per published model that can still be used, with what its training decided.
select
    model_id,
    models.task,
    name,
    date_trunc('second', trained_at) as trained_at,
    case when is_pinned then 'pinned' when is_in_use then 'in use' else '' end as state,
    round(log_loss, 4) as log_loss,
    round(previous_log_loss, 4) as previous_log_loss,
    decision || ': ' || reason as decision
from models
left join model_decisions using (model_id, run_id)
where not is_pruned
order by model_id
