-- One row per stale skill, those of numbered students first.
select
    page, student_number as student, name, class_number as class, concept, days_idle,
    floor(100 * mastery_then)::integer as before, floor(100 * stale_skills.mastery)::integer as mastery
from snapshot.stale_skills
join page_people using (student_id)
join page_concepts using (concept_id)
left join page_topics using (page, student_id, concept_id)
where page = 0 or is_of_class
order by page, student_number is null, days_idle desc, student_id, concept_id
limit $list_limit
