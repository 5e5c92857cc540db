-- What report.html says of the run.

-- name: health
-- One row per check of this run, the worst first.
select status, left(message, 4 * $text_limit) as message
from snapshot.run_health
where check_name <> 'overall'
order by position
limit $row_limit

-- name: stage_times
-- One row per stage of the publishing run.
select stage, seconds
from snapshot.run_stages
where run_id = $run_id
order by started_at

-- name: failed_runs
-- One row per run that failed since the previous publication, latest first.
select run_id, started_at, left(error, $text_limit) as error
from snapshot.runs
where status = 'failed'
    and run_id > (select coalesce(max(run_id), 0) from snapshot.runs where status = 'published' and run_id < $run_id)
order by run_id desc
limit $row_limit

-- name: set_aside
-- One row per row set aside. Files take turns, so that one bad file cannot hide the others.
with shown as (
    select path, line, reason
    from snapshot.rejected_rows
    order by row_number() over (partition by path order by line nulls first), path
    limit $row_limit
)

select left(path, $text_limit) as path, line, left(reason, $text_limit) as reason
from shown
order by path, line nulls first

-- name: model_quality
-- One row per model in use and metric, measured on data that it was not fitted to.
select task, split, metric, value, reason
from snapshot.model_metrics
join snapshot.models using (model_id)
where is_in_use and split <> 'fit'
order by task desc, split, metric <> 'attempts', metric <> 'auc', metric

-- name: numbered_students
select count(student_number) from page_people
