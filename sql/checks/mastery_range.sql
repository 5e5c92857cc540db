-- One row per mastery that is not a share within its interval, or whose counts of attempts are impossible.
select student_id, concept_id
from snapshot.mastery
where (
    mastery_low >= 0 and mastery between mastery_low - 1e-9 and mastery_high + 1e-9 and mastery_high <= 1
    and attempts + marked_answers >= 1 and correct_attempts between 0 and attempts
) is not true
