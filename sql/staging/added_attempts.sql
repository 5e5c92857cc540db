-- One row per attempt and concept that the staged logs add to the store.
select
    attempt_id, student_id, item_id, concept_id,
    latest_credit as credit,
    latest_answered_at as answered_at,
    latest_position as position,
    event_id
from merged_logs
where not is_stored and not is_repeat and (concept_id is not null or not has_concept)
