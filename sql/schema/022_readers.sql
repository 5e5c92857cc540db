-- One row per thing that an event of a platform's log says of attempts which may be in any file.
create table revisions (
    delivery_id integer not null,
    kind text not null, -- as ingest/schema/revision.go lists them
    student_id text,
    item_id text,
    event_id text,
    scope text, -- Open edX's course, Caliper's Attempt, or DataShop's zone
    try text,
    credit double,
    revised_micros bigint
);

-- The rows of logged_attempts that revisions have changed or removed, as their files gave them.
create table unrevised_attempts as from logged_attempts limit 0;

-- One row per row of a file in data/tables, and one for its header, which also has the types.
create table table_rows (
    row_id bigint not null,
    table_name text not null,
    cells text[] not null,
    types text[]
);

-- Any column of a roster was kept, even a password. The next run reads the roster again, and the items for their lists.
-- A password may also be in earlier publications and in the store's free blocks, which the end of a forget clears.
create temp table credential_columns as
select distinct attribute from roster_subgroups
where regexp_matches(attribute, 'pass_?(word|wd|wort|code|phrase)|kennwort|contrase|mot_de_passe')
    or regexp_matches(attribute, '(^|_)(pwd?|pin|secret|token)(_|$)');

insert into unfinished_forgets select 0 where exists (from credential_columns);
delete from roster_subgroups where attribute in (from credential_columns);
drop table credential_columns;

update deliveries set settings = null where folder in ('students', 'items', 'assessments');
