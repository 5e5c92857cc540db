-- One row per check of this run, the worst first.
select status, left(message, 4 * $text_limit) as message
from snapshot.run_health
where check_name <> 'overall'
order by position
limit $row_limit
