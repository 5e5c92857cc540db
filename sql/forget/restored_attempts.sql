-- One row per concept of each taken attempt that another delivery gave too, as the last of those left it.
select
    first_id as attempt_id, student_id, item_id, concept_id, event_id,
    other.credit, other.answered_at, other.position
from taken_attempts
inner join other_versions as other on attempt_id = taken_id
where next_id is null
