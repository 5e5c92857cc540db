-- One row per attempt and concept that mastery_history holds twice or out of order.
-- Rows that always rise can't repeat, which takes no memory to see.
with steps as (
    select
        student_id, attempt_number, concept_id,
        lag(student_id) over () as previous_student_id,
        lag(attempt_number) over () as previous_attempt_number,
        lag(concept_id) over () as previous_concept_id
    from snapshot.mastery_history
    where answer_id is null
)

select student_id, attempt_number, concept_id
from steps
where student_id < previous_student_id
    or (student_id = previous_student_id and attempt_number < previous_attempt_number)
    or (student_id = previous_student_id and attempt_number = previous_attempt_number and concept_id <= previous_concept_id)
    or student_id is null or attempt_number is null or concept_id is null
