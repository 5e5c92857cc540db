-- One row per class, numbered from the neediest: by concepts to reteach, then by the share struggling.
-- Its own page has another number, in order of student, so that a range of pages reads little else of a table.
with classes as (
    select school_id, class_id, count(*) as size, min(student_id) as first_student_id from snapshot.class_members group by all
),

teachers as (
    select
        school_id, class_id, any_value(page) as path, left(any_value(subject), $name_limit) as subject,
        left(string_agg(teacher_id, ', ' order by teacher_id), $name_limit) as teachers
    from snapshot.classes
    group by all
),

needs as (
    select
        school_id,
        class_id,
        count(*) filter (should_reteach) as to_reteach,
        sum(struggling_students) / nullif(sum(students_with_evidence), 0) as need
    from snapshot.class_concepts
    group by all
)

select
    row_number() over (order by to_reteach desc nulls last, need desc nulls last, classes.school_id,
        classes.class_id) as class_number,
    classes.school_id,
    classes.class_id,
    left(classes.class_id, $name_limit) as name,
    if((select count(distinct school_id) from classes) > 1, left(classes.school_id, $name_limit), null) as school,
    size, path, subject, teachers,
    row_number() over (order by first_student_id, classes.school_id, classes.class_id) as own_page
from classes
left join teachers on teachers.class_id = classes.class_id and teachers.school_id is not distinct from classes.school_id
left join needs on needs.class_id = classes.class_id and needs.school_id is not distinct from classes.school_id
