-- One row per staged pairing of item and concept.
select *, row_id > min(row_id) over (partition by item_id, concept_id, concept_name) as is_duplicate
from staged_items
