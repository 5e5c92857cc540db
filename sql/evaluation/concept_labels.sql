-- One row per concept that is traced, by key: what to call it.
select coalesce(concept_id, traced_as) as concept_id, coalesce(min(concept_name), '') as concept_name
from concepts
left join item_concepts using (concept_id)
group by concept_key, concept_id, traced_as
order by concept_key
