-- What summary.json says of a publication.

-- name: run
-- One row: the run that made the publication, and its warnings.
select
    run_id,
    finished_at as published_at,
    (select list(warning order by warning) from snapshot.run_warnings where run_warnings.run_id = runs.run_id) as warnings
from snapshot.runs
where status = 'published'
order by run_id desc
limit 1

-- name: models
-- One row per model that was in use when the publication was made.
select model_id as id, task, name, trained_at
from snapshot.models
where is_in_use
order by task, model_id

-- name: set_aside
-- One row per input file, still in its folder, that was set aside or lost rows.
select path, problem, rows_rejected
from snapshot.source_files
where is_present and (problem is not null or rows_rejected > 0)
order by problem is null, path
