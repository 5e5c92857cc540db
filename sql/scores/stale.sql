-- Which of students_to_score have scores for the $task that no longer hold.

-- name: find
-- Those with no scores of their history as it now is, from this $scorer.
create or replace temp table unscored_students as
from students_to_score
anti join (from scored_students where task = $task and scorer = $scorer) using (student_code, history);

-- Those whose stored scores must go: they are to be scored again, or have gone.
create or replace temp table stale_students as
select student_code, student_id, history, scorer = $scorer as has_same_scorer
from scored_students
where task = $task and (
    student_code in (select student_code from unscored_students)
    or student_code not in (select student_code from students_to_score)
);

-- name: due
select
    list(place order by place) as students,
    sum(size)::bigint as size,
    (select count(*) from stale_students) as discarded,
    (select count(*) from scored_students where task = $task) as scored
from unscored_students

-- name: record
delete from scored_students where task = $task and student_code in (select student_code from stale_students);
insert into scored_students select student_code, history, $scorer, $task, student_id from unscored_students;
