-- name: begin
create or replace temp table staged_rejections as from rejections limit 0;
create or replace temp table staged_displacements as from displaced_rows limit 0

-- name: count
select count(*) from query_table($table)

-- name: unstage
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
