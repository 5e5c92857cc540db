-- name: store
delete from table_rows;

insert into table_rows
select row_id, table_name, string_split(cells, chr(31)), string_split(types, chr(31)) from staged_tables order by row_id

-- name: holding
-- One row per stored row that has $student in a cell, with its header.
select
    body.row_id, array_to_string(header.cells, chr(31)) as header, array_to_string(body.cells, chr(31)) as cells
from table_rows as body
inner join table_rows as header on delivery_of(header.row_id) = delivery_of(body.row_id) and header.types is not null
where body.types is null and list_contains(body.cells, $student::text)

-- name: erase
delete from table_rows where row_id = $row_id
