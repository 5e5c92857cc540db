-- One row per version of a taken attempt that another delivery than $delivery gave.
with states as (
    select attempt_id, row_id as ended_by, credit, answered_at, position
    from corrected_attempts
    semi join taken_attempts using (attempt_id)
    union all
    select distinct attempt_id, null, credit, answered_at, position from taken_attempts
),

versions as (
    select *, lag(ended_by, 1, attempt_id) over (partition by attempt_id order by ended_by nulls last) as version_id
    from states
)

select
    attempt_id as taken_id,
    min(version_id) over (partition by attempt_id) as first_id,
    version_id,
    lead(version_id) over (partition by attempt_id order by version_id) as next_id,
    credit, answered_at, position
from versions
where delivery_of(version_id) <> $delivery
