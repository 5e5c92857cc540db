-- One row per response of a staged Moodle report that no earlier file has under the same item,
-- with its item in the given quiz.
with earlier as (
    select event_id, item_id from staged_logs where delivery_of(row_id) < $delivery_id
    union all
    select event_id, item_id from logged_attempts
)

select row_id, $quiz::text || regexp_extract(item_id, ' / Q[^/]*$') as item_id
from staged_logs
anti join earlier using (event_id, item_id)
where delivery_of(row_id) = $delivery_id and starts_with(event_id, 'moodle-')
