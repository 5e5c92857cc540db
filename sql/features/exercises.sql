-- One row per exercise and concept in it.
with examples as (
    select exercise_id, min(attempt_id) as attempt_id from attempts group by exercise_id
)

select exercise_id, concept_key
from examples
join logged_attempts using (attempt_id)
join item_tags
    on logged_attempts.item_id = item_tags.item_id and logged_attempts.concept_id is not distinct from logged_concept_id
