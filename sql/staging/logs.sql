-- name: part_blanks
-- A row with no mark is no attempt, but may withdraw one.
create or replace temp table blank_logs as from staged_logs where $has_blanks and credit is null;
delete from staged_logs where $has_blanks and credit is null

-- name: span
-- One row: the kinds of key that the staged rows have, and the span of their times in microseconds, widened for
-- seconds that were dropped.
select
    epoch_us(min(answered_at) - interval 1 minute) as first_time,
    epoch_us(max(answered_at) + interval 1 minute) as last_time,
    count(event_id) > 0 as has_events,
    count(event_id) not in (0, count(*)) or count(answered_at) not in (0, count(*)) as has_mixed_keys
from (from staged_logs union all from blank_logs)

-- name: begin
-- What the slices of merged_logs would change in the store.
create or replace temp table added_attempts as from logged_attempts limit 0;
create or replace temp table new_rows as from attempt_rows limit 0;
create or replace temp table changed_attempts as
select attempt_id, student_id, item_id, event_id from logged_attempts limit 0;

-- One row per staged row about an attempt that an earlier version of its file had.
create or replace temp table repeated_rows (
    delivery_id integer, attempt_id bigint, row_id bigint, concept_id text, has_new_concept boolean
);

-- One row per slice, staged file and kind of key: how many attempts it repeats, and how many it changes in a way
-- that may as well be a new try.
create or replace temp table repeat_counts (
    delivery_id integer, key_kind text, repeated bigint, changed bigint, first_row_id bigint, earlier_row_id bigint
)

-- name: quiz_files
-- One row per staged file of a quiz that names no items and gives all of a student's answers one time.
select distinct delivery_of(row_id) as delivery_id
from staged_logs
where item_id = concept_id and position is null and event_id is null and not is_counted
group by delivery_id, student_id, answered_at
having min(concept_id) < max(concept_id) or min(credit) < max(credit)

-- name: rows
select (select count(*) from staged_logs semi join merging_students using (student_id))
    + (select count(*) from related_logs)

-- name: sorted_logs
-- Empty, unless there are so many slices that sorting pays.
from sliced_logs('staged_logs', 'merging_students', 'related_logs', $slices) where $is_sorted order by slice

-- name: count_repeats
insert into duplicate_counts
select delivery_id, count(*)
from (select delivery_id, row_id from compared_logs group by all having not bool_or(is_loaded))
group by all;

insert into repeated_rows
select delivery_id, attempt_id, row_id, concept_id, has_new_concept
from compared_logs
semi join said_before using (delivery_id, attempt_id);

-- On one date, only a leap between no marks and full marks looks like a new try.
insert into repeat_counts
with repeats as (
    select
        delivery_id, attempt_id,
        case when not is_counted then 'position' when answered_at is null then 'order' else 'date' end as key_kind,
        min(row_id) filter (
            is_change and (answered_at is null or abs(credit - coalesce(earlier_credit, 0)) = 1)
        ) as row_id
    from compared_logs
    where if(is_counted, delivery_id > delivery_of(attempt_id),
        answered_at is null and event_id is null and (is_change or not is_loaded))
    group by all
)

select delivery_id, key_kind, count(*), count(row_id), min(row_id), arg_min(attempt_id, row_id) from repeats group by all

-- name: find_changes
-- A new attempt is stored as it stands unless another file changes it, or its last row may prove cut short.
insert into changed_attempts
select distinct attempt_id, student_id, item_id, event_id
from compared_logs
where has_mark and not is_agreed or adds_concept and (is_known or delivery_id <> delivery_of(attempt_id))
    or may_be_cut and not is_known;

insert into added_attempts by name
select attempt_id, student_id, item_id, concept_id, event_id, credit, answered_at, position
from merged_logs
where is_simple and not is_stored
union all
select distinct attempt_id, student_id, item_id, concept_id, event_id, credit, answered_at, position
from compared_logs
anti join changed_attempts using (attempt_id)
where not is_known and delivery_id = delivery_of(attempt_id) and (concept_id is not null or not has_concept);

insert into new_rows
select attempt_id, row_id, if(has_new_concept, concept_id, null), credit, answered_at, position, has_mark, false
from compared_logs
where (has_mark or has_new_concept) and (
    is_known or delivery_id <> delivery_of(attempt_id) or attempt_id in (select attempt_id from changed_attempts)
)

-- name: doubtful_changes
-- One row per staged file whose changes may be new tries. A correction changes a few of the attempts that it
-- repeats, or is an edit of the file that had them. A quiz taken again changes many answers and leaves many.
-- A dated file that gives partial credit is a gradebook, whose marks change by re-marking.
with gradebooks as (
    select delivery_of(row_id) as delivery_id
    from (select row_id, credit from staged_logs union all select attempt_id, credit from logged_attempts)
    where credit > 0 and credit < 1
)

select
    min(first_row_id) as row_id,
    arg_min(earlier_row_id, first_row_id) as earlier_row_id,
    if(key_kind = 'position',
        'many attempts come again with other outcomes, so the positions seem to start again; '
            || 'add an answered_at or event_id column, or send corrections in a file of their own',
        'with no event id, position or time to the second, a new try can''t be told from a correction; '
            || 'add one of those columns, or correct the mark in the file that had it'
    ) as reason
from (
    select
        *, delivery_id in (from edited_files) as is_edit,
        delivery_id in (from gradebooks) or delivery_of(earlier_row_id) in (from gradebooks) as is_of_gradebook
    from repeat_counts
)
group by delivery_id, key_kind, is_edit
having case key_kind
    when 'position' then sum(changed) between greatest(3, sum(repeated) / 5) and sum(repeated) - 1
    when 'date' then sum(changed) > sum(repeated) / 5 and not is_edit and bool_or(is_of_gradebook) is not true
    else sum(changed) > if(is_edit, sum(repeated) / 5, 0)
end

-- name: store
insert into logged_attempts by name
select row_id as attempt_id, * exclude (row_id, is_counted, school_id, class_id)
from staged_logs
anti join merging_students using (student_id);

insert into logged_attempts by name from added_attempts

-- name: store_classes
insert into logged_classes from classes_in('staged_logs')

-- name: store_schools
insert into logged_schools
select student_id, school_id, min(row_id), min(answered_at), max(answered_at)
from staged_logs
where school_id is not null
group by student_id, school_id, delivery_of(row_id)

-- name: changes
select (select count(*) from changed_attempts) + (select count(*) from new_rows)

-- name: store_changes
insert into attempt_rows from first_rows_of('changed_attempts');
insert into attempt_rows from new_rows

-- name: rebuild
-- Makes the changed attempts anew from their rows. One whose first delivery has no row left takes its next row's id.
create or replace temp table rebuilt_attempts as
with said as (
    select 0 as word_of, * from attempt_rows semi join changed_attempts using (attempt_id)
),

ids as (
    select
        attempt_id,
        if(bool_or(delivery_of(row_id) = delivery_of(attempt_id)), attempt_id, min(row_id)) as new_id
    from said
    group by attempt_id
    having not bool_and(is_withdrawal)
)

select * exclude (word_of)
from latest_words('said')
inner join ids using (attempt_id)
inner join (select distinct * from changed_attempts) using (attempt_id);

delete from logged_attempts where attempt_id in (select attempt_id from changed_attempts);
delete from withdrawn_attempts where attempt_id in (select attempt_id from changed_attempts);
delete from attempt_rows
where attempt_id in (select attempt_id from changed_attempts except select attempt_id from rebuilt_attempts);
update attempt_rows set attempt_id = new_id
from (select distinct attempt_id, new_id from rebuilt_attempts where new_id <> attempt_id) as moved
where attempt_rows.attempt_id = moved.attempt_id;

insert into logged_attempts by name
select new_id as attempt_id, * exclude (attempt_id, new_id, is_withdrawn) from rebuilt_attempts where not is_withdrawn;
insert into withdrawn_attempts
select distinct new_id, student_id, item_id, answered_at, position, event_id from rebuilt_attempts where is_withdrawn

-- name: find_by_row
insert into retracted_facts
select distinct attempt_id, null, from_row_id
from (
    select attempt_id, row_id from attempt_rows where row_id >= $first_row_id
    union all
    select attempt_id, attempt_id from logged_attempts where attempt_id >= $first_row_id
)
inner join retracted_rows on delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id;

delete from logged_classes using retracted_rows
where delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id;

delete from logged_schools using retracted_rows
where delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id

-- name: find_staged
insert into retracted_facts
select distinct attempt_id, null, earlier_id << 32
from merged_logs
inner join earlier_versions on delivery_id = delivery_of(row_id)
where is_known and not is_stored;

delete from logged_classes where (student_id, delivery_of(row_id)) in (
    select student_id, earlier_id from merged_logs inner join earlier_versions on delivery_id = delivery_of(row_id)
    where not is_stored
);

delete from logged_schools where (student_id, delivery_of(row_id)) in (
    select student_id, earlier_id from merged_logs inner join earlier_versions on delivery_id = delivery_of(row_id)
    where not is_stored
)

-- name: retract
create or replace temp table changed_attempts as
select distinct attempt_id, student_id, item_id, event_id
from (from logged_attempts union all by name from withdrawn_attempts)
where attempt_id in (select attempt_id from retracted_facts);

insert into attempt_rows from first_rows_of('changed_attempts');
delete from attempt_rows using retracted_facts as retracted
where attempt_rows.attempt_id = retracted.attempt_id
    and delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id

-- name: narrow
-- Of the logs that are read again, only what they say of the retracted attempts is needed.
delete from staged_logs where (student_id, item_id) not in (select student_id, item_id from changed_attempts);

-- Tries that are told apart only by their order are counted off anew.
delete from logged_attempts where attempt_id in (
    select row_id from staged_logs where is_counted and position is null
    except select attempt_id from attempt_rows
)
