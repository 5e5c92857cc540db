-- Whether the attempts are numbered anew, or only those of the students who have changed.

-- name: changes
-- One row: how far the log has moved since it was last numbered anew. A student who was only added to counts for the new
-- rows, and any other who changed counts in full. Keys have no gaps, so none can be kept once a student or item has gone.
with tags as (
    select item_id, logged_concept_id, concept_id from item_tags
),

tonights_tags as (
    select item_id, logged_concept_id, concept_id
    from logged_tags as tonight
    semi join tags on tags.item_id = tonight.item_id and tags.logged_concept_id is not distinct from tonight.logged_concept_id
)

select
    sum(tonight.logged_rows)::bigint as logged_rows,
    (select changed_rows from numbering) + sum(case
        when tonight.logged = earlier.logged then 0
        when logged_before = earlier.logged then tonight.logged_rows - earlier.logged_rows
        else greatest(tonight.logged_rows, earlier.logged_rows)
    end)::bigint as changed_rows,
    (
        select sum(attempts)::bigint from logged_tags
        anti join (from items where item_key < (select items from numbering)) using (item_id)
    ) as new_item_rows,
    bool_and(tonight.logged is not null)
        and not exists (from tags except from tonights_tags)
        and not exists (from tonights_tags except from tags)
        and not exists (from logged_tags anti join concepts using (concept_id) where concept_id is not null) as keys_hold
from logged_students as tonight
full join students as earlier using (student_id)

-- name: clear
create or replace table students (student_key integer, student_id text, logged hugeint);
create or replace table item_tags (item_key integer, item_id text);
create or replace table attempts (
    student_key integer, attempt_number integer, attempt_id bigint, item_key integer, exercise_id bigint, credit float,
    is_correct boolean, answered_at timestamptz
);
create or replace table histories (
    student_key integer, attempts bigint, attempt_concepts bigint, last_attempt_id bigint, history text, content ubigint
);

-- name: clear_changed
delete from attempts where student_key in (select student_key from students where is_changed);
delete from histories where student_key in (select student_key from students where is_changed);

-- name: record_new
update numbering set
    run_id = $run_id, changed_rows = 0, items = (select count(*) from items),
    last_attempt_id = (select last_attempt_id from attempt_totals)

-- name: record_changes
update numbering set changed_rows = $changed_rows, last_attempt_id = (select last_attempt_id from attempt_totals)

-- name: note_concepts
create or replace temp table earlier_concepts as select concept_id from concepts union select concept_id from marked_answers

-- name: record_marks
update numbering set marks_run_id = $run_id, marks = (select count(*) from marked_answers)
where exists (from marked_answers anti join earlier_concepts using (concept_id))
    or abs((select count(*) from marked_answers) - marks) > $most_changed * (select attempts from attempt_totals)

-- name: last_moved
select run_id as attempts, greatest(run_id, marks_run_id) as evidence
from numbering
where (select sum(logged_rows) from students) >= $large
