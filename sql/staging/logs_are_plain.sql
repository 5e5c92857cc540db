-- One row: whether every staged log row is plainly a new attempt of its own, as in most nightly
-- exports. Then merged_logs would change nothing and clashing_logs find nothing, and both are spared.
with staged as (
    select
        count(*) as log_rows,
        count(distinct hash(student_id, item_id, event_id, if(event_id is null, answered_at, null)))
            filter (answered_at is not null and not is_counted) as distinct_timed_rows,
        count(event_id) in (0, count(*)) and count(position) = 0 as has_one_kind_of_key,
        min(answered_at) - interval 1 minute as first_time,
        max(answered_at) + interval 1 minute as last_time
    from staged_logs
)

select distinct_timed_rows = log_rows and has_one_kind_of_key and not exists (
    from logged_attempts
    where student_id in (select student_id from staged_logs) and (
        coalesce(answered_at between (select first_time from staged) and (select last_time from staged), true)
        or event_id in (select event_id from staged_logs where event_id is not null)
    )
)
from staged
