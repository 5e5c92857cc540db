-- The tables that ingest stages are temporary, so a macro is given their names.

-- The line of a row that is staged or stored.
create or replace macro line_among(displacements, id) as
    coalesce((select any_value(true_line) from query_table(displacements) where displaced_id = id), line_of(id));

-- One row per delivery, from the first given, with duplicates. A row of several concepts is one only if none is new.
create or replace macro duplicates_in(merged, first_id) as table
with duplicates as (
    select row_id
    from query_table(merged)
    where row_id in (select row_id from query_table(merged) where is_duplicate and delivery_of(row_id) >= first_id)
    group by row_id
    having bool_and(is_duplicate)
)

select delivery_of(row_id) as delivery_id, count(*) as rows_duplicate from duplicates group by all;

-- One row per staged log row, and per stored row that one could repeat, with its student's slice.
create or replace macro sliced_logs(staged, related, slices) as table
select *, if(slices = 1, 0, (hash(student_id) >> 32) % slices::integer)::integer as slice
from (
    select *, false as is_stored from query_table(staged)
    union all by name
    select attempt_id as row_id, * exclude (attempt_id), true as is_stored, false as is_counted from query_table(related)
);
