-- One row per question left blank in a Moodle report that is read again. Its first reading skipped them.
select row_id as attempt_id, student_id, item_id, concept_id, credit, answered_at, position, event_id
from merged_logs
where starts_with(event_id, 'moodle-')
qualify row_number() over (partition by event_id order by row_id) = 1 and not bool_or(is_stored) over (partition by event_id)
