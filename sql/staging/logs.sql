-- name: begin
-- What the slices of merged_logs would change in the store.
create or replace temp table added_attempts as from logged_attempts limit 0;
create or replace temp table superseded_attempts as from corrected_attempts limit 0;
create or replace temp table corrections as select * exclude (row_id) from corrected_attempts limit 0;
create or replace temp table tagged_attempts (attempt_id bigint);
create or replace temp table repeat_counts (
    delivery_id integer, repeated bigint, changed bigint, first_row_id bigint, earlier_row_id bigint
);

-- One row per staged file of a quiz that names no items and gives all of a student's answers one time.
create or replace temp table quiz_files as
select distinct delivery_of(row_id) as delivery_id
from staged_logs
where item_id = concept_id and position is null and event_id is null and not is_counted
group by delivery_id, student_id, answered_at
having min(concept_id) < max(concept_id) or min(credit) < max(credit);

-- name: rows
select (select count(*) from staged_logs) + (select count(*) from related_logs)

-- name: sorted_logs
-- Empty, unless there are so many slices that sorting pays.
from sliced_logs('staged_logs', 'related_logs', $slices) where $is_sorted order by slice

-- name: compare
insert into duplicate_counts from duplicates_in('merged_logs', $first);

-- One row per file that repeats attempts of a slice by their position: how many, and how many it changes.
insert into repeat_counts
select
    delivery_of(row_id) as delivery_id,
    count(distinct attempt_id) as repeated,
    count(distinct attempt_id) filter (is_change) as changed,
    min(row_id) filter (is_change) as first_row_id,
    arg_min(attempt_id, row_id) filter (is_change) as earlier_row_id
from merged_logs
where is_repeat and answered_at is null and event_id is null
group by all;

-- One row per stored attempt that a staged row changes: what it becomes.
insert into corrections
select distinct attempt_id, latest_credit, latest_answered_at, latest_position
from merged_logs
where is_stored and (credit, answered_at, position) is distinct from (latest_credit, latest_answered_at, latest_position);

-- One row per stored attempt without a concept to which a staged row gives one.
insert into tagged_attempts select attempt_id from merged_logs where is_stored and has_concept and concept_id is null

-- name: find_additions
-- One row per attempt and concept that the staged logs add to the store.
insert into added_attempts by name
select
    attempt_id, student_id, item_id, concept_id, event_id,
    latest_credit as credit, latest_answered_at as answered_at, latest_position as position
from merged_logs
where not is_stored and not is_repeat and (concept_id is not null or not has_concept);

-- One row per staged row that changes an attempt, stored or staged: what the attempt was before.
insert into superseded_attempts by name
with changed as (
    select attempt_id from merged_logs
    where (credit, answered_at, position) is distinct from (latest_credit, latest_answered_at, latest_position)
),

versions as (
    select distinct attempt_id, row_id as version_id, credit, answered_at, position
    from merged_logs
    semi join changed using (attempt_id)
)

select attempt_id, lead(version_id) over attempt as row_id, credit, answered_at, position
from versions
window attempt as (partition by attempt_id order by version_id)
qualify row_id is not null
    and lead((credit, answered_at, position)) over attempt is distinct from (credit, answered_at, position);

-- name: retaken_quizzes
-- One row per staged file that seems to hold a quiz taken again, with its positions from 1. That
-- changes many answers and leaves many; a correction changes a few, or holds only changed ones.
select
    min(first_row_id) as row_id,
    arg_min(earlier_row_id, first_row_id) as earlier_row_id,
    'many attempts come again with other outcomes, so the positions seem to start again; '
        || 'add an answered_at or event_id column, or send corrections in a file of their own' as reason
from repeat_counts
group by delivery_id
having sum(changed) between greatest(3, sum(repeated) / 5) and sum(repeated) - 1

-- name: store
insert into corrected_attempts by name from superseded_attempts;
update logged_attempts
set credit = corrections.credit, answered_at = corrections.answered_at, position = corrections.position
from corrections where logged_attempts.attempt_id = corrections.attempt_id;
delete from logged_attempts where concept_id is null and attempt_id in (from tagged_attempts);
insert into logged_attempts by name from added_attempts
