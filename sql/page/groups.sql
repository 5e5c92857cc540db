-- One row per small group that can meet in the next lesson, in the classes that have a numbered student.
select
    page, shown_classes.class_number as class,
    concept,
    min_by({student: student_number, name: page_people.name}, student_id, $row_limit) as members
from snapshot.study_groups
join shown_classes on shown_classes.class_id = study_groups.class_id
    and shown_classes.school_id is not distinct from study_groups.school_id
join page_people using (page, student_id)
join page_concepts using (concept_id)
where is_first_need
    and shown_classes.class_number <= (select max(class_number) from page_people where student_number is not null)
group by page, shown_classes.class_number, group_number, concept
having count(*) >= 2
order by page, shown_classes.class_number, count(*) desc, group_number, concept
limit $list_limit
