-- One row per written answer that a person has marked, and concept that the script or data/items gives its question.
-- A quiz's essay may be in the logs as well, and then counts there alone.
with concepts_asked as (
    select question_id, concept_id from script_items where concept_id is not null
    union
    select item_id, concept_id from item_concepts
),

marked as materialized (
    select student_id, answer_id, question_id, concept_id, answered_at, rating::float as credit
    from answers
    join human_scores using (answer_id)
    join concepts_asked using (question_id)
    where student_id is not null and rating is not null and not is_max_score_guessed
),

logged as (
    select student_id, item_id as question_id, concept_id
    from attempts
    join (from items where item_id in (select question_id from marked)) using (item_key)
    join students using (student_key)
    join exercises using (exercise_id)
    join concepts using (concept_key)
)

from marked anti join logged using (student_id, question_id, concept_id)
