-- One row per check of this run, the worst first.
select status, left(message, 4 * $text_limit) as message
from snapshot.run_health
where check_name <> 'overall'
order by status <> 'problem', status <> 'warning', check_name, message
limit $row_limit
