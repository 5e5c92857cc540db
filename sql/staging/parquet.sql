-- name: configure
set enable_external_file_cache = false;
set temp_directory = ''

-- name: columns
select column_name as name, column_type as type from (describe from read_parquet($file, hive_partitioning = false))

-- name: int96_columns
select name from parquet_schema($file) where type = 'INT96'
