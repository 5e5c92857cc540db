-- One row per stuck student and concept. Numbered students come first, so that their lists are whole.
select
    page, student_number as student, name, class_number as class, concept, attempts,
    round(100 * recent_correct_share)::integer as recent,
    floor(100 * stuck_students.mastery)::integer as mastery
from snapshot.stuck_students
join page_people using (student_id)
join page_concepts using (concept_id)
left join page_topics using (page, student_id, concept_id)
where page = 0 or is_of_class
order by page, student_number is null, attempts desc, student_id, concept_id
limit $list_limit
