-- One row per staged student with a row that may repeat, correct or clash with another. The other students' rows
-- are new attempts as they stand, as in most nightly exports. A hash only adds students; it decides nothing.
--
-- Each test of the store stands apart, so that DuckDB skips the row groups of other days.
with timed as not materialized (
    select
        *,
        hash(student_id, item_id, event_id, if(event_id is null, answered_at, null)) as key_hash,
        hash(student_id, item_id, epoch_us(answered_at) // 60000000) as minute_hash
    from staged_logs
    where answered_at is not null and not is_counted and position is null
),

placed as not materialized (
    select student_id, position from staged_logs where $has_untimed and answered_at is null and event_id is null
)

select student_id
from staged_logs
where if(answered_at is null, event_id is not null, is_counted or position is not null)
union
select student_id from placed group by student_id, position having count(*) > 1
union
select student_id from logged_attempts where student_id in (select student_id from placed)
union
select student_id from timed where key_hash in (select key_hash from timed group by key_hash having count(*) > 1)
union
select student_id from staged_logs where $has_mixed_keys
union
select student_id
from logged_attempts
where answered_at between make_timestamptz($first_time::bigint) and make_timestamptz($last_time::bigint)
    and hash(student_id, item_id, epoch_us(answered_at) // 60000000) in (select minute_hash from timed)
union
select student_id from logged_attempts where answered_at is null and student_id in (select student_id from timed)
union
select student_id
from logged_attempts
where $has_events and hash(student_id, event_id) in (select hash(student_id, event_id) from staged_logs where $has_events)
union
select student_id from withdrawn_attempts where student_id in (select student_id from staged_logs)
