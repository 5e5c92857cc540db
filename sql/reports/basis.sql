-- One row per student: fingerprints of all that their rows of the by_student marts are made from. `scores` covers the
-- marts of that tag, and `standing` the rest. A student whose fingerprint is that of the previous publication keeps
-- their rows. Mastery fades for everyone, so a new day changes every `standing`. A test holds that this file names
-- every table that those marts read.
--
-- scored_students stands for attempts, attempt_scores, concepts, items, students, marked_answers, mastery_scores,
-- answer_mastery_scores, mastery_estimates and student_abilities. The models in use, with the day that mastery is as of,
-- stand for tracing_scored, tracing_models, learned_students, learned_attempts, fading and concept_parameters.
with own (student_id, is_score, fingerprint) as (
    select student_id, true, hash(task, history, scorer) from scored_students
    union all
    select student_id, false, hash(roster) from roster
    union all
    select student_id, false, hash(logged_classes, path)
    from logged_classes join deliveries on delivery_id = delivery_of(row_id)
    union all
    select student_id, false, hash(begun_assessments) from begun_assessments
    union all
    select student_id, false, hash(current_grades) from current_grades
    union all
    select student_id, false, hash(answer_id, aspect_id, is_covered) from graded_aspects join answers using (answer_id)
),

shared as (
    select
        -- A new store numbers its models from 1 again, so their times tell them apart.
        hash(
            $release,
            (select fingerprint_of((model_id, trained_at)) from models where is_in_use and task <> 'grading'),
            -- What a project's own tables no longer show would linger in the free blocks of an updated file.
            $own_sql,
            (select fingerprint_of((table_name, cells)) from table_rows)
        ) as of_scores,
        hash(
            $settings,
            (select fingerprint_of(mastery_scored) from mastery_scored),
            (select fingerprint_of(concept_names) from concept_names),
            (select fingerprint_of(concept_ancestors) from concept_ancestors),
            (select fingerprint_of(concept_prerequisites) from concept_prerequisites),
            (select fingerprint_of(given_concepts) from given_concepts),
            (select fingerprint_of(item_bank) from item_bank),
            (select fingerprint_of(assessment_questions) from assessment_questions),
            (select fingerprint_of(assessment_schools) from assessment_schools),
            (select fingerprint_of(script_items) from script_items)
        ) as of_standing
),

summed as (
    select student_id, sum(hash(fingerprint)) filter (is_score) as own_scores, sum(hash(fingerprint)) as own_standing
    from own
    where student_id is not null
    group by student_id
)

select
    student_id, student_key, coalesce(size, 1) as size,
    hash(hash(own_scores), of_scores) as scores,
    hash(hash(own_standing), of_scores, of_standing) as standing,
    name
from summed
cross join shared
left join evidence_students using (student_id)
left join (select student_id, hash(min(student_name)) as name from roster where student_name is not null group by all)
    using (student_id)
