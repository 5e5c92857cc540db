-- name: find
select max(model_id) from models
where task = $task and name = $name and data_fingerprint = $fingerprint and trained_at = $trained_at and not is_pruned

-- name: set_time
update models set trained_at = $trained_at where model_id = $model

-- name: begin_students
create or replace temp table imported_students (student_hash bigint, attempts integer, late_attempt integer)

-- name: add_students
insert into learned_students
select $model, student_hash, attempts, list(late_attempt order by late_attempt) filter (late_attempt > 0)
from imported_students
group by student_hash, attempts
