-- name: restore
-- One row per concept of each attempt that $delivery brought or corrected.
create temp table taken_attempts as
select * from logged_attempts
where delivery_of(attempt_id) = $delivery
    or attempt_id in (select attempt_id from corrected_attempts where delivery_of(row_id) = $delivery);

-- One row per version of a taken attempt that another delivery than $delivery gave.
create temp table other_versions as
with states as (
    select attempt_id, row_id as ended_by, credit, answered_at, position
    from corrected_attempts
    semi join taken_attempts using (attempt_id)
    union all
    select distinct attempt_id, null, credit, answered_at, position from taken_attempts
),

versions as (
    select *, lag(ended_by, 1, attempt_id) over (partition by attempt_id order by ended_by nulls last) as version_id
    from states
)

select
    attempt_id as taken_id,
    min(version_id) over (partition by attempt_id) as first_id,
    version_id,
    lead(version_id) over (partition by attempt_id order by version_id) as next_id,
    credit, answered_at, position
from versions
where delivery_of(version_id) <> $delivery;

delete from logged_attempts where attempt_id in (select attempt_id from taken_attempts);
delete from corrected_attempts where attempt_id in (select attempt_id from taken_attempts);

-- One row per concept of each taken attempt that another delivery gave too, as the last of those left it.
insert into logged_attempts by name
select first_id as attempt_id, student_id, item_id, concept_id, event_id, other.credit, other.answered_at, other.position
from taken_attempts
inner join other_versions as other on attempt_id = taken_id
where next_id is null;

insert into corrected_attempts
select first_id, next_id, credit, answered_at, position from other_versions where next_id is not null;

delete from staged_logs where (student_id, item_id) not in (select student_id, item_id from taken_attempts);

-- Tries that are told apart only by their order are counted off anew.
delete from logged_attempts where attempt_id in (
    select row_id from staged_logs where is_counted and position is null
    except select attempt_id from corrected_attempts
    except select first_id from other_versions
)

-- name: find_corrections
-- One row per restored attempt that a later file changes as the taken one did: what it is, and what it becomes.
create temp table repeated_corrections as
select distinct
    first_id as attempt_id, latest_row_id as row_id, other.credit, other.answered_at, other.position,
    latest_credit, latest_answered_at, latest_position
from merged_logs
inner join other_versions as other on merged_logs.row_id = first_id
where is_stored and next_id is null and latest_row_id > version_id
    and (other.credit, other.answered_at, other.position)
        is distinct from (latest_credit, latest_answered_at, latest_position);

insert into superseded_attempts select attempt_id, row_id, credit, answered_at, position from repeated_corrections;
insert into corrections select attempt_id, latest_credit, latest_answered_at, latest_position from repeated_corrections;
drop table repeated_corrections;

-- The attempts that are in the store are now settled.
delete from merged_logs where attempt_id in (select attempt_id from merged_logs where is_stored)
