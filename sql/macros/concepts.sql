-- One row per concept that has a name. data/concepts outranks data/items.
create or replace view concept_names as
select concept_id, arg_min(concept_name, (source, concept_name)) as concept_name
from (
    select concept_id, concept_name, 1 as source from listed_concepts
    union all
    select concept_id, concept_name, 2 from item_concepts
)
group by concept_id;
