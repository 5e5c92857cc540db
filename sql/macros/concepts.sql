-- One row per concept that has a name. data/concepts outranks data/items.
create or replace view concept_names as
select concept_id, arg_min(concept_name, (source, concept_name)) as concept_name
from (
    select concept_id, concept_name, 1 as source from listed_concepts
    union all
    select concept_id, concept_name, 2 from item_concepts
)
group by concept_id;

-- A gradebook or a quiz report puts the quiz's name before each question's.
create or replace macro names_of_item(assessment_id, item_id) as [item_id, assessment_id || ' / ' || item_id];

-- One row per item and concept that the files give it. data/items outranks a test, and a test outranks its deleted copy.
create or replace view given_concepts as
with assessed as (
    select distinct unnest(names_of_item(assessment_id, item_id)) as item_id, concept_id
    from (from assessment_questions union all from standing_questions anti join assessment_questions using (assessment_id))
    where item_id is not null and concept_id is not null
)

select item_id, concept_id from item_concepts
union all
from assessed anti join item_concepts using (item_id);

-- One row per item and concept of it. An item that the mastery model has not met is an ordinary one.
create or replace view item_bank as
from fitted_items
union all
select item_id, concept_id, 0, 0, 0, false from item_concepts anti join fitted_items using (item_id);
