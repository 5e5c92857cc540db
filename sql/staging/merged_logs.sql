-- One row per staged log row, and per stored row that one could repeat: the attempt that it belongs
-- to, and what the latest row says of that attempt.
--
-- An attempt is a student, an item and an event id; failing that, a time and a position. A time
-- written without seconds can't tell tries apart, so there the nth such row of a file is the nth try.
-- The same holds for a quiz that names no items and gives all of a student's answers one time.
with staged_range as (
    select
        min(answered_at) - interval 1 minute as first_time, -- wider, for seconds that were dropped
        max(answered_at) + interval 1 minute as last_time,
        min(position) as first_position,
        max(position) as last_position
    from staged_logs
),

stored as (
    select logged_attempts.*
    from logged_attempts, staged_range
    where student_id in (select student_id from staged_logs) and (
        answered_at between first_time and last_time
        or answered_at is null and position between first_position and last_position
        or event_id in (select event_id from staged_logs where event_id is not null)
    )
),

by_concept_and_time as not materialized (
    select *, coalesce(item_id = concept_id, false) and position is null and event_id is null as is_bare
    from staged_logs
),

quizzes as (
    select delivery_of(row_id) as delivery_id
    from by_concept_and_time
    where is_bare and not is_counted
    group by delivery_id, student_id, answered_at
    having min(concept_id) < max(concept_id) or min(is_correct) < max(is_correct)
),

staged as not materialized (
    select
        * exclude (is_bare, quiz_ids),
        is_counted and position is null or is_bare and list_contains(quiz_ids, delivery_of(row_id)) as is_numbered
    from by_concept_and_time, (select coalesce(list(distinct delivery_id), []) as quiz_ids from quizzes)
),

log_rows as not materialized (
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
    select * exclude (is_numbered), false as is_stored, 1 as try_number
    from staged
    where not is_numbered
    union all by name
    select
        * exclude (is_numbered), false as is_stored,
        row_number() over (
            partition by delivery_of(row_id), student_id, item_id, concept_id, answered_at order by row_id
        ) as try_number
    from staged
    where is_numbered
),

keyed as not materialized (
    select
        *,
        if(event_id is null, answered_at, null) as time_key,
        if(event_id is null, position, null) as position_key,
        hash(student_id, item_id, event_id, time_key, position_key, try_number) as key_hash
    from log_rows
),

-- Most rows are an attempt by themselves. The hash only spares those the rest; it decides nothing.
shared_hashes as (
    select key_hash from keyed group by key_hash having count(*) > 1
),

sharing as materialized (
    select * from keyed semi join shared_hashes using (key_hash)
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
        count(distinct concept_id) = count(*) and min(is_correct) = max(is_correct) as is_said_once
    from sharing
    group by all
),

matched as materialized (
    select sharing.*, attempts.* exclude (student_id, item_id, event_id, time_key, position_key, try_number)
    from sharing
    inner join attempts
        on sharing.student_id = attempts.student_id
        and sharing.item_id = attempts.item_id
        and sharing.try_number = attempts.try_number
        and sharing.event_id is not distinct from attempts.event_id
        and sharing.time_key is not distinct from attempts.time_key
        and sharing.position_key is not distinct from attempts.position_key
),

compared as (
    select
        *,
        row_id as attempt_id,
        row_id as latest_row_id,
        is_correct as latest_is_correct,
        answered_at as latest_answered_at,
        position as latest_position,
        concept_id is not null as has_concept,
        false as is_repeat,
        false as is_change
    from keyed
    anti join shared_hashes using (key_hash)
    union all
    select * exclude (is_said_once), false, false
    from matched
    where is_said_once
    union all
    select
        * exclude (is_said_once),
        row_number() over (partition by attempt_id, concept_id order by row_id) > 1,
        is_correct <> lag(is_correct, 1, is_correct) over (partition by attempt_id order by row_id)
    from matched
    where not is_said_once
)

select * exclude (time_key, position_key, try_number, key_hash), is_repeat and not is_change as is_duplicate
from compared
