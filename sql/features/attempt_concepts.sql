-- One row per attempt and concept: the student's record on the concept before this attempt, and
-- the change that the attempt makes to their share correct on it (CPC, which is 0 while untried).
with records as (
    select
        student_key, attempt_number, concept_key, exercise_id, is_correct, answered_at,
        (row_number() over in_order - 1)::integer as prior_attempts,
        (sum(is_correct::integer) over (in_order rows unbounded preceding) - is_correct::integer)::integer as prior_correct
    from attempts
    join exercises using (exercise_id)
    window in_order as (partition by student_key, concept_key order by attempt_number)
)

select
    *,
    ((prior_correct + is_correct::integer) / (prior_attempts + 1) - prior_correct / greatest(prior_attempts, 1))::float as cpc_change
from records
