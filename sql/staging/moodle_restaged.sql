-- One row per response of a Moodle report, staged anew, that was stored under another quiz name,
-- with the item that it has in the store.
with stored as (
    select attempt_id, event_id, item_id from logged_attempts where starts_with(event_id, 'moodle-')
)

select row_id, arg_min(stored.item_id, attempt_id) as item_id
from staged_logs
inner join stored using (event_id)
group by row_id
having not bool_or(stored.item_id = staged_logs.item_id)
