-- name: compare
-- One row per staged pairing of item and concept.
create or replace temp table merged_items as
select *, row_id > min(row_id) over (partition by item_id, concept_id, concept_name) as is_duplicate
from staged_items;

insert into duplicate_counts from duplicates_in('merged_items', $first);

-- name: store
-- While a file stands set aside, the items that no other file has are kept.
delete from item_concepts where not $has_set_aside or item_id in (select item_id from staged_items);

-- One row per item and concept, with the latest name given.
insert into item_concepts by name
select item_id, concept_id, arg_max(concept_name, row_id) as concept_name
from merged_items
group by all
order by all;
