-- One row: the run that made the publication, and its warnings.
select
    run_id,
    finished_at,
    (select list(warning order by warning) from summarised.run_warnings where run_warnings.run_id = runs.run_id) as warnings
from summarised.runs
where status = 'published'
order by run_id desc
limit 1
