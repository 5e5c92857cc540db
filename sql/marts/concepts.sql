-- tags: reference
-- One row per concept of data/concepts.
--
-- concept_id: The concept, or a domain that holds concepts.
-- concept_name: Its name, if the files give one.
-- parent_id: The domain that it is in; one of them, if there are several.
-- subject: Its subject, or else that of the nearest domain above it that has one.
select listed.concept_id, names.concept_name, arg_min(ancestor_id, (generations, ancestor_id)) as parent_id, subject
from listed_concepts as listed
left join concept_names as names using (concept_id)
left join concept_ancestors using (concept_id)
group by all
order by listed.concept_id
