-- One row per stale skill, those of numbered students first.
select
    student_number as student, name, class_number as class, concept, days_idle,
    floor(100 * mastery_then)::integer as before, floor(100 * stale_skills.mastery)::integer as mastery
from snapshot.stale_skills
join page_people using (student_id)
join page_concepts using (concept_id)
order by student_number is null, days_idle desc, student_id, concept_id
limit $list_limit
