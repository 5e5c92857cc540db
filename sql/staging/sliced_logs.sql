-- One row per staged log row, and per stored row that one could repeat, with its student's slice.
with log_rows as (
    select *, false as is_stored from staged_logs
    union all by name
    select attempt_id as row_id, * exclude (attempt_id), true as is_stored, false as is_counted from related_logs
)

select *, ((hash(student_id) >> 32) % getvariable('slices'))::integer as slice
from log_rows
