-- One row per prediction that is not a probability.
select student_id, attempt_number
from snapshot.predictions
where (p_correct between 0 and 1) is not true
