-- name: begin
create or replace temp table staged_rejections as from rejections limit 0;
create or replace temp table staged_displacements as from displaced_rows limit 0;

-- One row per staged delivery. previous_rows are those that its previous version loaded or repeated, and it is in
-- place if that version has left the folder.
create or replace temp table staged_files (
    delivery_id bigint, previous_rows bigint, is_in_place boolean, is_borrowed boolean, ending_row_id bigint
);

-- One row per staged delivery and earlier version of its file.
create or replace temp table earlier_versions (delivery_id bigint, earlier_id bigint)

-- name: count
select count(*) from query_table($table)

-- name: unstage
delete from earlier_versions where delivery_id in (select unnest($ids::integer[]));
delete from staged_rejections where delivery_of(row_id) in (select unnest($ids::integer[]));
delete from staged_displacements where delivery_of(displaced_id) in (select unnest($ids::integer[]))

-- name: begin_comparing
create or replace temp table clashes (row_id bigint, earlier_row_id bigint, reason text);
create or replace temp table duplicate_counts (delivery_id integer, rows_duplicate bigint)

-- name: duplicate_counts
from duplicate_counts

-- name: first_clashes
-- One row per staged file to set aside: its first clash. A file that clashes only with another
-- such file waits, since it may be sound once that one is gone.
with firsts as (
    select delivery_of(row_id) as delivery_id, * from clashes
    where delivery_of(row_id) >= $first
    qualify row_number() over (partition by delivery_of(row_id) order by row_id, earlier_row_id, reason) = 1
)

select
    firsts.delivery_id,
    line_among('staged_displacements', row_id) as line,
    reason,
    delivery_of(earlier_row_id) as earlier_delivery_id,
    line_among('staged_displacements', earlier_row_id) as earlier_line
from firsts
where delivery_of(earlier_row_id) = firsts.delivery_id
    or delivery_of(earlier_row_id) not in (select delivery_id from firsts)

-- name: store
insert into rejections from staged_rejections;
insert into displaced_rows from staged_displacements

-- name: begin_retracting
-- One row per delivery whose rows are retracted from one on, and per fact that has such a row.
create or replace temp table retracted_rows (from_row_id bigint);
create or replace temp table retracted_facts (attempt_id bigint, answer_id text, from_row_id bigint)
