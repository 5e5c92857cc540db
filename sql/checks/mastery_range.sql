-- One row per mastery that is not a probability, or whose counts of attempts are impossible.
select student_id, concept_id
from snapshot.mastery
where (mastery between 0 and 1 and attempts >= 1 and correct_attempts between 0 and attempts) is not true
