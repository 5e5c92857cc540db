-- One row per student and concept that mastery holds twice.
select student_id, concept_id
from snapshot.mastery
where in_slice(student_id, $slice)
group by all
having count(*) > 1 or student_id is null or concept_id is null
