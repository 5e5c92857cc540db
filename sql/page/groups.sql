-- One row per small group, in the classes that have a numbered student.
select
    page_classes.class_number as class,
    concept,
    min_by({student: student_number, name: page_people.name}, student_id, $row_limit) as members
from snapshot.study_groups
join page_classes on page_classes.class_id = study_groups.class_id
    and page_classes.school_id is not distinct from study_groups.school_id
join page_people using (student_id)
join page_concepts using (concept_id)
where page_classes.class_number <= (select max(class_number) from page_people where student_number is not null)
group by page_classes.class_number, group_number, concept
order by page_classes.class_number, group_number, concept
limit $student_limit
