-- One row per stored log row that a staged row could repeat.
with spans as (
    select
        student_id,
        min(answered_at) - interval 1 minute as first_time, -- wider, for seconds that were dropped
        max(answered_at) + interval 1 minute as last_time,
        min(position) as first_position,
        max(position) as last_position
    from staged_logs
    semi join merging_students using (student_id)
    group by student_id
),

stored as not materialized (
    select
        known.*,
        coalesce(if(answered_at is null, position between first_position and last_position,
            answered_at between first_time and last_time), false) as is_in_span
    from (
        select *, false as is_withdrawn from logged_attempts
        union all by name
        select *, true as is_withdrawn from withdrawn_attempts
    ) as known
    inner join spans using (student_id)
)

select * exclude (is_in_span) from stored where is_in_span
union all
select * exclude (is_in_span)
from stored
where not is_in_span and event_id is not null and hash(student_id, event_id) in (
    select hash(student_id, event_id) from staged_logs where event_id is not null
)
