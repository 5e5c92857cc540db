-- One row per attempt that predictions holds twice or out of order.
-- Rows that always rise can't repeat, which takes no memory to see.
with steps as (
    select
        student_id, attempt_number,
        lag(student_id) over () as previous_student_id,
        lag(attempt_number) over () as previous_attempt_number
    from snapshot.predictions
)

select student_id, attempt_number
from steps
where student_id < previous_student_id
    or (student_id = previous_student_id and attempt_number <= previous_attempt_number)
    or student_id is null or attempt_number is null
