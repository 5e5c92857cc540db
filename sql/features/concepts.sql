-- One row per concept that is traced; concept_id is null for an item that stands in as one.
select concept_key, traced_as, concept_id, min(first_attempt_id) as first_attempt_id
from item_tags
group by all
order by concept_key
