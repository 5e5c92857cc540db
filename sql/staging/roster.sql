-- One row per student, school and class, with the latest name given for the student. A row that
-- leaves out the school or the class yields to one that names it.
with roster_rows as (
    select * replace (coalesce(student_name, nullif(concat_ws(' ', first_name, last_name), '')) as student_name)
    from merged_students
    where attribute is null
),

names as (
    select student_id, arg_max(student_name, row_id) as student_name from roster_rows group by student_id
)

select distinct student_id, class_id, school_id, names.student_name
from roster_rows
join names using (student_id)
qualify (school_id is not null or count(school_id) over (partition by student_id, class_id) = 0)
    and (class_id is not null or count(class_id) over (partition by student_id, school_id) = 0)
    and (coalesce(class_id, school_id) is not null or count(coalesce(class_id, school_id)) over (partition by student_id) = 0)
order by all
