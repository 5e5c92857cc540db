-- One row per item and concept, with the latest name given.
select item_id, concept_id, arg_max(concept_name, row_id) as concept_name
from merged_items
group by all
order by all
