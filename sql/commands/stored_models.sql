-- One row per published model that can still be used, with what its training or import decided.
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
left join (from model_decisions qualify decision_id = min(decision_id) over (partition by model_id)) using (model_id)
where not is_pruned
order by model_id
