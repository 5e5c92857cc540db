-- One row per stored attempt that a staged row changes: what it was, and what it becomes.
select distinct
    attempt_id, latest_row_id as row_id, credit, answered_at, position,
    latest_credit, latest_answered_at, latest_position
from merged_logs
where is_stored
    and (credit, answered_at, position) is distinct from (latest_credit, latest_answered_at, latest_position)
