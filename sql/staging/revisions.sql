-- Voids, rescores and regrades lie over the attempts as their files gave them, so the order of the files does not
-- matter. They are lifted while logs are merged or taken back.

-- name: begin
create or replace temp table staged_revisions as from revisions limit 0

-- name: store
-- A grade only describes its event, so one row serves however many files repeat it.
insert into revisions
select distinct * from staged_revisions
where kind <> 'grade'
    or not exists (from revisions as known where known.kind = 'grade' and known.event_id = staged_revisions.event_id);

drop table staged_revisions

-- name: state
select exists (from revisions) as has_revisions, exists (from unrevised_attempts) as is_applied

-- name: lift
delete from logged_attempts where attempt_id in (select attempt_id from unrevised_attempts);
insert into logged_attempts by name from unrevised_attempts;
delete from unrevised_attempts

-- name: take_back
delete from revisions where if(
    kind = 'grade', event_id not in (select event_id from logged_attempts where event_id is not null), delivery_id = $id
)

-- name: apply
create or replace temp table revised as
with events as (
    select distinct attempt_id, student_id, item_id, event_id, credit, answered_at
    from logged_attempts
    where event_id is not null
),

graded as (
    select events.*, scope, try from events inner join revisions using (student_id, event_id) where kind = 'grade'
),

-- An attempt keeps its first grade's place, and takes its last grade's credit.
regraded as (
    select
        attempt_id,
        row_number() over grades > 1 as is_removed,
        last_value(credit) over grades as credit
    from graded
    window grades as (
        partition by student_id, item_id, scope, try order by answered_at, attempt_id
        rows between unbounded preceding and unbounded following
    )
    qualify count(*) over grades > 1
),

-- A rescore is of the last check before it. Open edX's event_id is the course, the time and the number of the try.
rescored as (
    select attempt_id, arg_max(credit, revised_micros) as credit
    from (
        select arg_max(attempt_id, answered_at) as attempt_id, revisions.credit, revised_micros
        from revisions
        inner join events using (student_id, item_id)
        where kind = 'rescore' and epoch_us(answered_at) <= revised_micros
            and starts_with(events.event_id, coalesce(scope || ' ', ''))
            and ends_with(events.event_id, coalesce(' ' || try, ''))
        group by student_id, item_id, revisions.credit, revised_micros
    )
    group by attempt_id
),

wholes as (
    from revisions where kind = 'whole'
),

zones as (
    select student_id, arg_max(scope, (delivery_id, scope)) as zone from revisions where kind = 'zone' group by all
),

-- A student-step export has the transactions' local times, without their zone.
rezoned as (
    select attempt_id, timezone(zone, timezone(deliveries.timezone, answered_at)) as answered_at
    from events
    inner join zones using (student_id)
    left join (select attempt_id, max(row_id) as row_id from attempt_rows where has_mark group by all) using (attempt_id)
    inner join deliveries on delivery_id = delivery_of(coalesce(row_id, attempt_id))
    where format = 'DataShop student steps' and deliveries.timezone <> zone
)

select attempt_id, bool_or(is_removed) is true as is_removed, max(credit) as credit, max(answered_at) as answered_at
from (
    from regraded
    union all by name
    from rescored
    union all by name
    from rezoned
    union all by name
    select attempt_id, true as is_removed
    from logged_attempts
    where event_id in (select event_id from revisions where kind = 'void')
    union all by name
    select attempt_id, true as is_removed from logged_attempts semi join wholes using (student_id, item_id)
    union all by name
    select attempt_id, true as is_removed from graded semi join wholes using (student_id, scope)
)
group by attempt_id;

insert into unrevised_attempts by name from logged_attempts semi join revised using (attempt_id);
delete from logged_attempts where attempt_id in (select attempt_id from revised);

insert into logged_attempts by name
select given.* replace (
    coalesce(revised.credit, given.credit) as credit, coalesce(revised.answered_at, given.answered_at) as answered_at
)
from unrevised_attempts as given
inner join revised using (attempt_id)
where not is_removed;

drop table revised
