-- What a model file holds. The columns are named for its fields.

-- name: records
-- One row for $model or, if that is 0, for each model in use.
select
    model_id, task, name, settings::text as settings, data_fingerprint as fingerprint, trained_at,
    has_validation, last_answered_at, run_id is null as is_imported, is_in_use
from models
left join tracing_models using (model_id)
where if($model = 0, is_in_use, model_id = $model)
order by task = 'mastery', task desc

-- name: metrics
select split, metric as name, coalesce(value, 'nan') as value, reason
from model_metrics
where model_id = $model and split = 'fit' order by metric

-- name: imported_students
select student_hash as hash, attempts, late_attempts, attempt_codes
from learned_students
left join (
    select student_hash, list(attempt_code order by attempt_code) as attempt_codes
    from learned_attempts
    where model_id = $model
    group by student_hash
) using (student_hash)
where model_id = $model
order by hash

-- name: evidence_students
select student_code as hash from evidence_students order by hash

-- name: writing_students
-- One row per student whose words a semantic space may hold, as in learned_students.
select distinct code_of_student(student_id) as hash
from answers
where student_id is not null
order by hash

-- name: traced_students
-- One row per student whom the tracing model $model was trained on, as in learned_students.
with model as (
    select last_attempt_id from tracing_models where model_id = $model
),

seen as (
    select
        student_key, max(attempt_number) as attempts,
        list_sort(list(code_of_attempt(item_id, answered_at)) filter (answered_at is not null)) as attempt_codes
    from (select student_key, attempt_number, attempt_id, item_key, answered_at from attempts)
    join (select item_key, item_id from items) using (item_key)
    cross join model
    where attempt_id <= last_attempt_id
    group by student_key
),

late as (
    select student_key, list(attempt_number order by attempt_number) as late_attempts
    from attempts
    join seen using (student_key)
    cross join model
    where attempt_id > last_attempt_id and attempt_number < seen.attempts
    group by student_key
)

select student_code as hash, seen.attempts, late_attempts, attempt_codes
from seen
join students using (student_key)
left join late using (student_key)
order by student_code

-- name: last_learned_time
-- One row: the latest time among the attempts that the tracing model $model was trained on.
select max(answered_at)
from attempts
where attempt_id <= (select last_attempt_id from tracing_models where model_id = $model)

-- name: tags
-- One row per item or written question, and concept that the files give it.
select $item_prefix || item_id as item, concept_id as concept, item_id in (select item_id from item_concepts) as is_listed
from given_concepts
where concept_id is not null
union
select $question_prefix || question_id, concept_id, false
from (select question_id, concept_id from script_items union select item_id, concept_id from item_concepts)
where concept_id is not null
order by all
