-- One row per concept that is traced; concept_id is null for an item that stands in as one.
select distinct concept_key, concept_code, traced_as, concept_id from item_tags order by concept_key
