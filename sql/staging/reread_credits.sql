-- One row per stored attempt and row that gives its credit, among the logs that are read again.
-- An attempt that a file now gone has corrected since is left as it is.
with stored as (
    select attempt_id, min(row_id) as stored_id from merged_logs where is_stored group by attempt_id
),

versions as (
    select distinct stored_id as attempt_id, row_id, credit, answered_at, position
    from merged_logs
    join stored using (attempt_id)
    where not is_stored
)

select *, lead(row_id) over attempt as next_row_id, lead(credit) over attempt as next_credit
from versions
left join (select attempt_id, max(row_id) as corrected_by from corrected_attempts group by attempt_id) using (attempt_id)
window attempt as (partition by attempt_id order by row_id)
qualify max(row_id) over (partition by attempt_id) >= coalesce(corrected_by, 0)
