-- One row per file that repeats attempts of a slice by their position: how many, and how many it changes.
select
    delivery_of(row_id) as delivery_id,
    count(distinct attempt_id) as repeated,
    count(distinct attempt_id) filter (is_change) as changed,
    min(row_id) filter (is_change) as first_row_id,
    arg_min(attempt_id, row_id) filter (is_change) as earlier_row_id
from merged_logs
where is_repeat and answered_at is null and event_id is null
group by all
