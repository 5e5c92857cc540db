-- One row per attempt that predictions holds more than once.
select student_id, attempt_number
from snapshot.predictions
group by all
having count(*) > 1
