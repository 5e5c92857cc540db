-- One row per change of mastery since the previous publication, those of numbered students first.
select
    page, student_number as student, name, class_number as class, concept,
    floor(100 * previous_mastery)::integer as previous,
    floor(100 * mastery_changes.mastery)::integer as mastery,
    cause
from snapshot.mastery_changes
join page_people using (student_id)
join page_concepts using (concept_id)
left join page_topics using (page, student_id, concept_id)
where page = 0 or is_of_class
order by page, student_number is null, abs(change) desc nulls last, student_id, concept_id
limit $list_limit
