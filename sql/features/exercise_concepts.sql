-- One row per exercise and concept in it, in order. concept_id is null for an item that stands in as one.
select exercise_id, concept_code, concept_id
from exercises
join concepts using (concept_key)
order by exercise_id, concept_key
