-- What a publication holds. These run in DuckDB.

-- name: tables
select table_name as name, comment, estimated_size as row_count
from duckdb_tables()
where database_name = current_database()
order by table_name

-- name: columns
select column_name as name, data_type as type, comment
from duckdb_columns()
where database_name = current_database() and table_name = $table
order by column_index
