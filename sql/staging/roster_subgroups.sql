-- One row per student and further column of the roster, with the latest value given.
select student_id, attribute, arg_max(value, row_id) as value
from merged_students
where attribute is not null
group by all
order by all
