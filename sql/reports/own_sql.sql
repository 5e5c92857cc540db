-- name: built_in_views
select view_name from duckdb_views() where schema_name <> 'information_schema'

-- name: parse
select json_serialize_sql($sql::text)::text


-- name: input_files
-- One row per file of data/tables. Its lists are parted by commas, which no name or type holds.
select
    table_name, row_id as header_id, array_to_string(cells, ',') as names, array_to_string(types, ',') as types
from table_rows
where types is not null
order by row_id
