-- One row per run that failed since the previous publication, latest first.
select run_id, started_at, left(error, $text_limit) as error
from snapshot.runs
where status = 'failed'
    and run_id > (select coalesce(max(run_id), 0) from snapshot.runs where status = 'published' and run_id < $run_id)
order by run_id desc
limit $row_limit
