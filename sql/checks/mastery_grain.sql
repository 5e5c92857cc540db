-- One row per student and concept that mastery holds more than once.
select student_id, concept_id
from snapshot.mastery
group by all
having count(*) > 1
