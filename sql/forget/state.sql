-- name: begin
delete from built_from;
delete from model_heads;
insert into unfinished_forgets values ($run_id)

-- name: is_unfinished
select count(*) > 0 from unfinished_forgets

-- name: drop_models
-- Any model of the task may have learned from what is forgotten. The records stay, as grades cite them.
delete from model_parts where model_id in (select model_id from models where task = $task);
delete from tracing_models where model_id in (select model_id from models where task = $task);
delete from learned_students where model_id in (select model_id from models where task = $task);
delete from learned_attempts where model_id in (select model_id from models where task = $task);
update models set is_pruned = true, is_in_use = false, is_pinned = false where task = $task

-- name: owes_model
select true from models where task <> 'mastery' group by task having bool_and(is_pruned)

-- name: is_in_a_model
select count(*) > 0 from learned_students, forgetting_salt
where sha256(salt || student_hash) in (select salted_hash from kept_out where kind = 'student code')
