-- One row per staged roster row, and one more for each of its further columns.
select
    *,
    if(attribute is null, row_id > min(row_id) over (partition by student_id, class_id, school_id, attribute), null) as is_duplicate
from staged_students
