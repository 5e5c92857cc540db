-- One row per pair among the 20 most practised concepts, the most practised first.
with plotted as (
    select distinct concept_id, concept_attempts from snapshot.concept_relevance order by concept_attempts desc, concept_id limit 20
)

select model, concept_id, left(coalesce(concept_name, concept_id), $text_limit) as name, related_concept_id, relevance
from snapshot.concept_relevance
where concept_id in (select concept_id from plotted) and related_concept_id in (select concept_id from plotted)
order by concept_attempts desc, concept_id, relevance desc, related_concept_id
