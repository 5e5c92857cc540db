-- One row per warning of this run.
select left(warning, $text_limit)
from snapshot.run_warnings
where run_id = $run_id
order by warning
limit $row_limit
