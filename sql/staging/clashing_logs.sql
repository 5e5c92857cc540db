-- One row per staged row of a slice whose attempt can't be told from an earlier row's, with the cause.
insert into clashes
with by_position as not materialized (
    select * from merged_logs where answered_at is null and event_id is null and not is_withdrawn
),

shared_positions as (
    select student_id, position, min(attempt_id) as earlier_row_id, max(attempt_id) as row_id
    from by_position
    group by all
    having min(attempt_id) < max(attempt_id)
),

-- A spreadsheet that opens and saves a log drops the seconds of its times.
rounded as (
    select greatest(coarse.row_id, fine.row_id) as row_id, least(coarse.row_id, fine.row_id) as earlier_row_id
    from merged_logs as coarse
    inner join merged_logs as fine
        on coarse.student_id = fine.student_id
        and coarse.item_id = fine.item_id
        and coarse.position is not distinct from fine.position
        and epoch_us(coarse.answered_at) = epoch_us(fine.answered_at) // 60000000 * 60000000
    where coarse.event_id is null
        and (coarse.is_counted or coarse.position is not null)
        and epoch_us(coarse.answered_at) % 60000000 = 0
        and epoch_us(fine.answered_at) % 60000000 > 0
),

timed as not materialized (
    select *, case when event_id is not null then 1 when position is not null then 2 else 3 end as serial_kind
    from merged_logs
    where answered_at is not null
),

moment_keys as (
    select student_id, item_id, answered_at, min(row_id) as row_id
    from timed
    where student_id in (
        select student_id from timed
        group by student_id
        having min(serial_kind) < max(serial_kind)
    )
    group by student_id, item_id, answered_at, serial_kind
),

-- With no neighbour to take a time from, a newer attempt would be sorted before the timed ones.
untimed as (
    select min(fresh.row_id) as row_id, min(earlier.row_id) as earlier_row_id
    from merged_logs as fresh
    inner join student_keys as earlier
        on fresh.student_id = earlier.student_id and delivery_of(earlier.row_id) < delivery_of(fresh.row_id)
    anti join timed as own
        on fresh.student_id = own.student_id and delivery_of(own.row_id) = delivery_of(fresh.row_id)
    where earlier.key_kind = 1 and fresh.answered_at is null and not fresh.is_stored and fresh.row_id = fresh.attempt_id
        and not is_in_gradebook(fresh.event_id)
    group by delivery_of(fresh.row_id)
),

other_keys as (
    select row_id, min(row_id) over (partition by student_id) as earlier_row_id
    from student_keys
    where student_id in (select student_id from merged_logs)
    union all
    select row_id, min(row_id) over (partition by student_id, item_id, answered_at) from moment_keys
)

select
    row_id, earlier_row_id,
    'this student has another attempt at the same place in their history, so the positions start again or are missing; '
        || 'add an answered_at or event_id column, or positions that go on rising' as reason
from shared_positions
union all
select
    row_id, earlier_row_id,
    'none of this student''s attempts in this file has a time, though earlier ones have, so they can''t be put in order; '
        || 'export answered_at as before'
from untimed
union all
select
    row_id, earlier_row_id,
    'this attempt came before with its time cut to the minute or given to the second, so it would count twice; '
        || 'export the times as before, with seconds if a spreadsheet dropped them'
from rounded
where delivery_of(row_id) > delivery_of(earlier_row_id)
union all
select
    row_id, earlier_row_id,
    'this student''s attempts came with other columns before, so repeats can''t be told from new ones; '
        || 'export the same of answered_at, position and event_id each time'
from other_keys
where delivery_of(row_id) > delivery_of(earlier_row_id)
