-- One row per step of mastery that does not go from one probability to another.
select student_id, attempt_number, concept_id
from snapshot.mastery_history
where (mastery_before between 0 and 1 and mastery between 0 and 1) is not true
