-- One row per prediction that is not a probability, or whose credit is not a share.
select student_id, attempt_number
from snapshot.predictions
where (p_correct between 0 and 1 and credit between 0 and 1 and expected_credit between 0 and 1) is not true
