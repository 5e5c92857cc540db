-- name: answers
-- One row per answer of which any version names $student.
select answer_id from answers where student_id = $student
union
select answer_id from answer_rows where student_id = $student

-- name: held
select count(distinct attempt_id) as attempts, $student in (select student_id from roster) as is_on_roster, (
    select list(distinct task order by task) from learned_students join models using (model_id)
    where student_hash = code_of_student($student::text)
) as imported_tasks
from logged_attempts
where student_id = $student

-- name: alias
-- As ingest gives it, when the id comes again.
select 'forgotten-' || left(sha256(salt || $student::text), 12) from forgetting_salt

-- name: begin
create temp table their_answers (answer_id text);
create temp table their_lines (delivery_id bigint, line bigint)

-- name: keep_out
-- A file that was set aside may give them an id that in the store is someone else's.
delete from their_answers where answer_id in (select answer_id from answers where student_id <> $student);

insert into kept_out
select kind, sha256(salt || id)
from forgetting_salt, (
    values ('student', $student::text), ('student code', code_of_student($student::text)::text)
    union select 'answer', answer_id from their_answers
) as ids (kind, id)
except from kept_out

-- name: delete_by_row_id
-- These tables name no student. Their rejected rows count as skipped, as they will be if sent again.
delete from attempt_rows where attempt_id in (
    select attempt_id from logged_attempts where student_id = $student
    union all
    select attempt_id from withdrawn_attempts where student_id = $student
    union all
    select attempt_id from unrevised_attempts where student_id = $student
);

create temp table their_rejections as
with placed as (select row_id, delivery_of(row_id) as delivery_id, line_of(row_id) as line from rejections)
select row_id, delivery_id from placed semi join their_lines using (delivery_id, line);

update deliveries set rows_rejected = rows_rejected - theirs, rows_skipped = rows_skipped + theirs
from (select delivery_id, count(*) as theirs from their_rejections group by all) as counts
where deliveries.delivery_id = counts.delivery_id;

delete from rejections where row_id in (select row_id from their_rejections)
