-- One row per attempt and concept that mastery_history holds more than once.
select student_id, attempt_number, concept_id
from snapshot.mastery_history
group by all
having count(*) > 1
