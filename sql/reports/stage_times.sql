-- One row per stage of the publishing run.
select stage, seconds
from snapshot.run_stages
where run_id = $run_id
order by started_at
