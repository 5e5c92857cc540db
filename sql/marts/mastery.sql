-- One row per student and concept that they have tried: what they know, and on what evidence.
--
-- student_id: The student, as the log names them.
-- concept_id: The concept.
-- concept_name: The concept's name, if data/items gives one.
-- mastery: The probability of getting a new item of ordinary difficulty on the concept right,
--   after the student's latest attempt on it. A right answer never lowers it, nor a wrong one raises it.
-- level: too_little_evidence, struggling, learning or mastered, by the thresholds in the settings.
--   A concept that is newer than the model has too little evidence until the next training.
-- attempts: The student's attempts on the concept.
-- correct_attempts: How many of them were right.
-- last_answered_at: The time of the latest, if the log says.
-- model_id: The model that estimated the mastery.
with records as (
    select
        student_id,
        concept_id,
        arg_max(mastery, attempt_number) as mastery,
        count(*)::integer as attempts,
        count_if(is_correct)::integer as correct_attempts,
        max(answered_at) as last_answered_at
    from snapshot.mastery_history
    group by student_id, concept_id
),

known_concepts as (
    select unnest(known_concepts) from tracing_scored join tracing_models using (model_id)
),

concept_names as (
    select concept_id, min(concept_name) as concept_name from item_concepts group by concept_id
)

select
    student_id, concept_id, concept_name, mastery,
    case
        when attempts < min_attempts or traced_as not in (from known_concepts) then 'too_little_evidence'
        when mastery < struggling_below then 'struggling'
        when mastery < mastered_from then 'learning'
        else 'mastered'
    end as level,
    attempts, correct_attempts, last_answered_at, model_id
from records
join concepts using (concept_id)
left join concept_names using (concept_id)
cross join tracing_scored
order by student_id, concept_id
