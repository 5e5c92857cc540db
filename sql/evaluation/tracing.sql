-- name: student
select student_key from students where student_id = $id

-- name: testable
select student_key from histories where attempts > 1

-- name: student_ids
select student_id from students order by student_key

-- name: stage
create or replace temp table staged_predictions (
    model text, fold integer, student_key integer, attempt_number integer, logit float
)

-- name: keep_predictions
-- Keys change from night to night, so ids take their place.
insert into evaluation_predictions by name
select model, student_id, attempt_number, item_id, fold, is_correct, logit
from staged_predictions
join students using (student_key)
join attempts using (student_key, attempt_number)
join items using (item_key);

drop table staged_predictions

-- name: begin
truncate evaluation_predictions;
truncate tracing_evaluation;
truncate evaluation_mastery;
truncate concept_relevance;
delete from evaluations where task = 'tracing';
insert into evaluations values ('tracing', $run_id, now(), $folds, $rounds, $students, $fingerprint);

-- name: concept_labels
-- One row per concept that is traced, by key: what to call it.
select coalesce(concept_id, traced_as) as concept_id, nullif(min(concept_name), '') as concept_name
from concepts
left join concept_names using (concept_id)
group by concept_key, concept_id, traced_as
order by concept_key

-- name: students_to_plot
-- One row per student, best to plot first: those whose early attempts return to a few concepts,
-- with both right and wrong answers on each.
with records as (
    select student_key, least(count_if(is_correct), count_if(not is_correct), 4) as mixed_answers
    from attempts
    join exercises using (exercise_id)
    where attempt_number <= 60
    group by student_key, concept_key
)

select student_key, student_id
from records
join students using (student_key)
group by student_key, student_id
order by sum(mixed_answers) / greatest(count(*), 6) desc, student_key
