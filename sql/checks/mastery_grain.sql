-- One row per student and concept that mastery holds twice or out of order.
-- Rows that always rise can't repeat, which takes no memory to see.
with steps as (
    select
        student_id, concept_id,
        lag(student_id) over () as previous_student_id,
        lag(concept_id) over () as previous_concept_id
    from snapshot.mastery
)

select student_id, concept_id
from steps
where student_id < previous_student_id
    or (student_id = previous_student_id and concept_id <= previous_concept_id)
    or student_id is null or concept_id is null
