-- One row per student whose predictions are more or fewer than the attempts that were read.
with logged as (
    select student_id, count(distinct attempt_id) as attempts from logged_attempts group by student_id
),

predicted as (
    select student_id, count(*) as predictions from snapshot.predictions group by student_id
)

select student_id, attempts, predictions
from logged
full join predicted using (student_id)
where attempts is distinct from predictions
