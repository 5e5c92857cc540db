-- name: is_published
select $log in (select path from source_files)
