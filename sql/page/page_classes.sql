-- One row per class, numbered from the neediest: by concepts to reteach, then by the share struggling.
with classes as (
    select school_id, class_id, count(distinct student_id) as size
    from snapshot.roster
    where class_id is not null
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
    size
from classes
left join needs on needs.class_id = classes.class_id and needs.school_id is not distinct from classes.school_id
