-- name: built_in_views
select view_name from duckdb_views() where schema_name <> 'information_schema'

-- name: parse
select json_serialize_sql($sql::text)::text
