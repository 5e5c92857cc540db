-- name: students_to_score
from evidence_students

-- name: discard_stale
delete from mastery_scores where student_code in (select student_code from stale_students);
delete from mastery_estimates where student_id in (select student_id from stale_students);
delete from student_abilities where student_id in (select student_id from stale_students);
delete from answer_mastery_scores where student_id in (select student_id from stale_students);

-- name: discard_all
create or replace table mastery_scores as from mastery_scores limit 0;
create or replace table mastery_estimates as from mastery_estimates limit 0;
create or replace table student_abilities as from student_abilities limit 0;
create or replace table answer_mastery_scores as from answer_mastery_scores limit 0;

-- name: set_model
truncate fading;
truncate concept_parameters;
truncate fitted_items;
truncate mastery_scored;
insert into mastery_scored values ($id, null);

-- name: last_days
select distinct last_day from mastery_estimates where last_day is not null

-- name: set_day
update mastery_scored set as_of_day = $day
