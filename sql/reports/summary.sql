-- What summary.json says of a publication.

-- name: run
-- One row: the run that made the publication, its warnings, and why it is not to be trusted.
select
    run_id,
    finished_at as published_at,
    (select list(warning order by warning) from snapshot.run_warnings where run_warnings.run_id = runs.run_id) as warnings,
    (select list(message order by position) from snapshot.run_health where status = 'problem' and check_name <> 'overall')
        as problems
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
-- One row per version of an input file that was set aside or lost rows.
select path, problem || advice as problem, rows_lost as rows_rejected
from losses
order by problem is null, path, delivery_id
