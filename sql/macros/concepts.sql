-- One row per concept that has a name. data/concepts outranks data/items.
create or replace view concept_names as
select concept_id, arg_min(concept_name, (source, concept_name)) as concept_name
from (
    select concept_id, concept_name, 1 as source from listed_concepts
    union all
    select concept_id, concept_name, 2 from item_concepts
)
group by concept_id;

-- One row per item and concept of it. An item that the mastery model has not met is an ordinary one.
create or replace view item_bank as
from fitted_items
union all
select item_id, concept_id, 0, 0, 0, false from item_concepts anti join fitted_items using (item_id);
