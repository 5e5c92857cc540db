-- One row per tracing model that was evaluated, best first: each figure with its interval, as text.
with cells as (
    select
        *,
        if(metric = 'auc_minus_ckt', '%+.4f', '%.3f') as digits,
        coalesce(printf(digits, value), 'undefined')
            || coalesce(printf(' (' || digits || ', ' || digits || ')', low, high), '') as text
    from tracing_evaluation
)

select
    model,
    any_value(text) filter (metric = 'auc') as auc,
    coalesce(any_value(text) filter (metric = 'auc_minus_ckt'), '') as auc_minus_ckt,
    round(any_value(value) filter (metric = 'seconds'), 1) as seconds,
    round(any_value(value) filter (metric = 'epochs'), 1) as epochs,
    any_value(text) filter (metric = 'accuracy') as accuracy,
    any_value(text) filter (metric = 'r2') as r2,
    any_value(text) filter (metric = 'log_loss') as log_loss,
    any_value(text) filter (metric = 'calibration_error') as calibration_error,
    coalesce(string_agg(metric || ': ' || reason, '; ' order by metric), '') as why_undefined
from cells
group by model
order by any_value(value) filter (metric = 'auc') desc, model
