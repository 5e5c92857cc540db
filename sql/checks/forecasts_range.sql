-- One row per forecast that is not a share within its interval, or whose chance of passing is no probability.
select student_id, assessment_id
from snapshot.forecasts
where (share_low >= 0 and expected_share between share_low and share_high and share_high <= 1 and p_pass between 0 and 1)
    is not true
