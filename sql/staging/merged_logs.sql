-- One row per row of a slice of the logs: the attempt that it belongs to. An attempt is simple if one file says
-- each thing of it once, and agreed if all its rows have one credit, time and position.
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
        union all from sliced_logs('staged_logs', 'merging_students', 'related_logs', $slices) where not $is_sorted)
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
        coalesce(min(row_id) filter (is_stored), min(row_id)) as attempt_id,
        bool_or(is_stored) as is_known,
        count(concept_id) > 0 as has_concept,
        min(coalesce(credit, -1)) = max(coalesce(credit, -1)) and not bool_or(is_withdrawn)
            and min(hash(answered_at, position)) = max(hash(answered_at, position)) as is_agreed,
        delivery_of(min(row_id)) = delivery_of(max(row_id)) as is_in_one_file,
        max(row_id) as last_row_id,
        bit_count(bit_or(1::ubigint << (hash(concept_id) % 63)::integer)) = count(*)
            and count(concept_id) = count(*) as has_no_repeat -- false by chance at times, which costs only time
    from sharing
    group by all
)

select
    * exclude (time_key, position_key, try_number, key_hash),
    row_id as attempt_id, is_stored as is_known, concept_id is not null as has_concept, true as is_agreed,
    true as is_simple, false as may_be_cut
from keyed
anti join shared_hashes using (key_hash)
union all
select
    sharing.* exclude (time_key, position_key, try_number, key_hash),
    attempt_id, is_known, has_concept, is_agreed,
    is_agreed and is_in_one_file and has_no_repeat and not is_known and ending_row_id is null,
    ending_row_id is not null
from sharing
inner join attempts
    on sharing.student_id = attempts.student_id
    and sharing.item_id = attempts.item_id
    and sharing.try_number = attempts.try_number
    and sharing.event_id is not distinct from attempts.event_id
    and sharing.time_key is not distinct from attempts.time_key
    and sharing.position_key is not distinct from attempts.position_key
left join staged_files on last_row_id = ending_row_id
