-- One row per stored attempt that a staged row changes: what it was, and what it becomes.
select distinct
    attempt_id, latest_row_id as row_id, is_correct, answered_at, position,
    latest_is_correct, latest_answered_at, latest_position
from merged_logs
where is_stored
    and (is_correct, answered_at, position) is distinct from (latest_is_correct, latest_answered_at, latest_position)
