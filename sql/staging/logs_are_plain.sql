-- One row: whether each staged log row within plain_span is a new attempt of its own, as in most
-- nightly exports. Then merged_logs would change nothing and clashing_logs find nothing.
--
-- Each test of the store stands apart, so that DuckDB skips the row groups of other days.
with nearby as (
    select student_id from logged_attempts
    where answered_at between make_timestamptz($first_time::bigint) and make_timestamptz($last_time::bigint)
    union all
    select student_id from logged_attempts where answered_at is null
),

keys as (
    select distinct hash(student_id, item_id, event_id, if(event_id is null, answered_at, null)) from staged_logs
)

select (select count(*) from keys) = (select count(*) from staged_logs)
    and not exists (from nearby semi join staged_logs using (student_id))
    and not exists (
        from logged_attempts
        where $has_events and hash(student_id, event_id) in (select hash(student_id, event_id) from staged_logs where $has_events)
    )
