-- One row per attempt of arrivals, as it was scored. The order fixes the rounding of the sums
-- that are made from it.
select logit, arrivals.is_correct::integer
from arrivals
join students using (student_key)
join attempt_scores using (student_code, attempt_number)
order by arrivals.attempt_id
