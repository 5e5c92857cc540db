-- One row per restored attempt that a later file changes as the taken one did: what it is, and what it becomes.
select distinct
    first_id as attempt_id, latest_row_id as row_id, other.credit, other.answered_at, other.position,
    latest_credit, latest_answered_at, latest_position
from merged_logs
inner join other_versions as other on merged_logs.row_id = first_id
where is_stored and next_id is null and latest_row_id > version_id
    and (other.credit, other.answered_at, other.position) is distinct from (latest_credit, latest_answered_at, latest_position)
