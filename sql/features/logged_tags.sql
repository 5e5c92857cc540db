-- One row per item, concept that the log gives it, and concept that it is traced under. Where the
-- log gives none, data/items or a test does.
select distinct
    logged.item_id,
    logged_concept_id,
    attempts,
    coalesce(logged_concept_id, given.concept_id) as concept_id
from (select item_id, concept_id as logged_concept_id, count(*) as attempts from logged_attempts group by all) as logged
left join given_concepts as given on logged.item_id = given.item_id and logged_concept_id is null
