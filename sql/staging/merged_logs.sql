-- One row per row of a slice of the logs: the attempt that it belongs to, and what the latest
-- row says of that attempt. A change gives it another credit, and a reversal also makes or unmakes full marks.
--
-- An attempt is a student, an item and an event id; failing that, a time and a position. A time
-- written without seconds can't tell tries apart, so there the nth such row of a file is the nth try.
-- The same holds for a quiz that names no items and gives all of a student's answers one time.
with slice_rows as materialized (
    select
        * exclude (slice, quiz_ids),
        position is null and event_id is null and (
            is_stored or is_counted
            or coalesce(item_id = concept_id, false) and list_contains(quiz_ids, delivery_of(row_id))
        ) as is_numbered
    from (from sorted_logs where $is_sorted
        union all from sliced_logs('staged_logs', 'related_logs', $slices) where not $is_sorted)
    cross join (select coalesce(list(delivery_id), []) as quiz_ids from quiz_files)
    where slice = $slice
),

log_rows as not materialized (
    select * exclude (is_numbered), 1 as try_number
    from slice_rows
    where not is_numbered
    union all
    select * exclude (is_numbered), dense_rank() over (partition by student_id, item_id, answered_at order by row_id)
    from slice_rows
    where is_numbered and is_stored
    union all
    select
        * exclude (is_numbered),
        row_number() over (partition by delivery_of(row_id), student_id, item_id, concept_id, answered_at order by row_id)
    from slice_rows
    where is_numbered and not is_stored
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
        arg_max(credit, row_id) as latest_credit,
        arg_max(answered_at, row_id) as latest_answered_at,
        arg_max(position, row_id) as latest_position,
        count(concept_id) > 0 as has_concept,
        count(distinct concept_id) = count(*) and min(coalesce(credit, -1)) = max(coalesce(credit, -1)) as is_said_once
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
        credit as latest_credit,
        answered_at as latest_answered_at,
        position as latest_position,
        concept_id is not null as has_concept,
        false as is_repeat,
        false as is_change,
        false as is_reversal
    from keyed
    anti join shared_hashes using (key_hash)
    union all
    select * exclude (is_said_once), false, false, false
    from matched
    where is_said_once
    union all
    select
        * exclude (is_said_once, earlier_credit),
        row_number() over (partition by attempt_id, concept_id order by row_id) > 1,
        coalesce(credit <> earlier_credit, greatest(credit, earlier_credit) = 1, false), -- an unknown credit is short of 1
        coalesce(credit = 1, false) <> coalesce(earlier_credit = 1, false)
    from (
        select *, lag(credit, 1, credit) over (partition by attempt_id order by row_id) as earlier_credit
        from matched where not is_said_once
    )
)

select * exclude (time_key, position_key, try_number, key_hash), is_repeat and not is_change as is_duplicate
from compared
