-- One row per student and class, with the latest name given for the student.
with roster_rows as (
    select * replace (coalesce(student_name, nullif(concat_ws(' ', first_name, last_name), '')) as student_name)
    from merged_students
    where attribute is null
),

names as (
    select student_id, arg_max(student_name, row_id) as student_name from roster_rows group by student_id
)

select student_id, class_id, arg_max(school_id, row_id) as school_id, names.student_name
from roster_rows
join names using (student_id)
group by all
order by all
