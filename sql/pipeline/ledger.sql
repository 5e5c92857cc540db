-- name: warn
insert into run_warnings values ($run_id, $warning)
