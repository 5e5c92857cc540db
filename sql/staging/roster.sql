-- One row per student and class.
select student_id, class_id, arg_max(school_id, row_id) as school_id
from merged_students
where attribute is null
group by all
order by all
