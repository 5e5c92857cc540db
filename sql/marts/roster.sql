-- tags: reference
-- One row per student and class of the roster. Its further columns, the subgroups, are published
-- only as totals, in group_comparison.
--
-- student_id: The student, as the roster names them.
-- class_id: One of their classes, if the roster says.
-- school_id: The class's school, if the roster says.
-- student_name: The student's name, if the roster says.
select student_id, class_id, school_id, student_name
from roster
order by student_id, class_id
