-- One row per class and student. A student whom the roster puts in no class is in those that the logs name.
create or replace macro members_of(listed, logged) as table
select school_id, class_id, student_id from query_table(listed) where class_id is not null
union
select school_id, class_id, student_id
from query_table(logged)
where student_id not in (select student_id from query_table(listed) where class_id is not null);
