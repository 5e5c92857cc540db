-- One row per staged log row, and per stored row of the same students: the attempt that it belongs
-- to, and what the latest row says of that attempt.
--
-- An attempt is a student, an item and an event id; failing that, a time and a position. A time
-- written without seconds can't tell tries apart, so there the nth such row of a file is the nth try.
with stored as (
    select * from logged_attempts
    where student_id in (select student_id from staged_logs)
),

log_rows as (
    select attempt_id as row_id, * exclude (attempt_id), true as is_stored, false as is_counted, 1 as try_number
    from stored
    where event_id is not null or position is not null
    union all by name
    select
        attempt_id as row_id, * exclude (attempt_id), true as is_stored, false as is_counted,
        dense_rank() over (partition by student_id, item_id, answered_at order by attempt_id) as try_number
    from stored
    where event_id is null and position is null
    union all by name
    select *, false as is_stored, 1 as try_number
    from staged_logs
    where not is_counted or position is not null
    union all by name
    select
        *, false as is_stored,
        row_number() over (
            partition by delivery_of(row_id), student_id, item_id, concept_id, answered_at order by row_id
        ) as try_number
    from staged_logs
    where is_counted and position is null
),

keyed as (
    select
        *,
        if(event_id is null, answered_at, null) as time_key,
        if(event_id is null, position, null) as position_key
    from log_rows
),

attempts as (
    select
        student_id, item_id, event_id, time_key, position_key, try_number,
        min(row_id) as attempt_id,
        max(row_id) as latest_row_id,
        arg_max(is_correct, row_id) as latest_is_correct,
        arg_max(answered_at, row_id) as latest_answered_at,
        arg_max(position, row_id) as latest_position,
        count(concept_id) > 0 as has_concept,
        count(*) = 1 as is_alone
    from keyed
    group by all
),

matched as materialized (
    select
        keyed.* exclude (time_key, position_key, try_number),
        attempts.* exclude (student_id, item_id, event_id, time_key, position_key, try_number)
    from keyed
    inner join attempts
        on keyed.student_id = attempts.student_id
        and keyed.item_id = attempts.item_id
        and keyed.try_number = attempts.try_number
        and keyed.event_id is not distinct from attempts.event_id
        and keyed.time_key is not distinct from attempts.time_key
        and keyed.position_key is not distinct from attempts.position_key
),

compared as (
    select *, false as is_repeat, false as is_change from matched where is_alone
    union all
    select
        *,
        row_id > min(row_id) over (partition by attempt_id, concept_id),
        coalesce(is_correct <> lag(is_correct) over (partition by attempt_id order by row_id), false)
    from matched
    where not is_alone
)

select *, is_repeat and not is_change as is_duplicate
from compared
