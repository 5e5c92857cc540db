-- name: span
-- One row: whether every staged log row has a time to the second and the same kind of key, and the span of
-- their times in microseconds, widened for seconds that were dropped.
select
    count(answered_at) = count(*) and not bool_or(is_counted) and count(position) = 0
        and count(event_id) in (0, count(*)) as is_timed,
    epoch_us(min(answered_at) - interval 1 minute) as first_time,
    epoch_us(max(answered_at) + interval 1 minute) as last_time,
    count(event_id) > 0 as has_events
from staged_logs

-- name: are_new
-- One row: whether each staged log row within that span is a new attempt of its own, as in most
-- nightly exports. Then merged_logs would change nothing and clashing_logs find nothing.
--
-- Each test of the store stands apart, so that DuckDB skips the row groups of other days.
with nearby as (
    select hash(student_id, item_id, epoch_us(answered_at) // 60000000) as minute_hash
    from logged_attempts
    where answered_at between make_timestamptz($first_time::bigint) and make_timestamptz($last_time::bigint)
),

keys as (
    select distinct hash(student_id, item_id, event_id, if(event_id is null, answered_at, null)) from staged_logs
)

select (select count(*) from keys) = (select count(*) from staged_logs)
    and not exists (
        from nearby
        where minute_hash in (select hash(student_id, item_id, epoch_us(answered_at) // 60000000) from staged_logs)
    )
    and not exists (from logged_attempts where answered_at is null and student_id in (select student_id from staged_logs))
    and not exists (
        from logged_attempts
        where $has_events
            and hash(student_id, event_id) in (select hash(student_id, event_id) from staged_logs where $has_events)
    )

-- name: store
insert into logged_attempts by name select row_id as attempt_id, * exclude (row_id, is_counted) from staged_logs
