-- One row per staged row that changes an attempt, stored or staged: what the attempt was before.
with changed as (
    select attempt_id from merged_logs
    where (credit, answered_at, position) is distinct from (latest_credit, latest_answered_at, latest_position)
),

versions as (
    select distinct attempt_id, row_id as version_id, credit, answered_at, position
    from merged_logs
    semi join changed using (attempt_id)
)

select attempt_id, lead(version_id) over attempt as row_id, credit, answered_at, position
from versions
window attempt as (partition by attempt_id order by version_id)
qualify row_id is not null
    and lead((credit, answered_at, position)) over attempt is distinct from (credit, answered_at, position)
