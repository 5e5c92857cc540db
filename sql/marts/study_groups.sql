-- tags: summary
-- One row per class, group and student: two to six classmates who struggle with a concept that the
-- class as a whole need not be retaught. Where more struggle, those closest in mastery go
-- together. A student is in a group for each such need. Empty unless there are classes.
--
-- school_id: The class's school, if the roster says.
-- class_id: The class.
-- concept_id: The concept that the group needs help with.
-- concept_name: The concept's name, if the files give one.
-- group_number: The group's number in its class, from 1 for the lowest mean mastery.
-- group_size: How many students the group has.
-- student_id: One of them.
-- mastery: The student's standing on the concept, as in student_knowledge.
-- shortfall: How far that lies below their mean over all their concepts. It is near 0 for a student
--   who is behind in everything, and large where the need is this concept's alone.
-- is_first_need: True in one of a student's groups in the class: that of the need which most classmates share. Groups
--   made of these rows can all meet in one lesson.
with needs as (
    select school_id, class_id, concept_id, struggling_students, (struggling_students + 5) // 6 as parts
    from snapshot.class_concepts
    where struggling_students >= 2 and not should_reteach
),

usual as (
    select student_id, avg(standing) as usual_mastery
    from snapshot.student_knowledge
    semi join snapshot.class_members using (student_id)
    group by student_id
),

placed as (
    select
        needs.school_id, needs.class_id, needs.concept_id, concept_name, student_id, standing as mastery, usual_mastery,
        struggling_students,
        (row_number() over (
            partition by needs.school_id, needs.class_id, needs.concept_id order by standing, student_id
        ) - 1) * parts // struggling_students as part
    from snapshot.class_knowledge as known
    join usual using (student_id)
    join needs
        on needs.school_id is not distinct from known.school_id
        and needs.class_id = known.class_id
        and needs.concept_id = known.concept_id
    where level = 'struggling'
),

measured as (
    select *, count(*) over study_group as group_size, round(avg(mastery) over study_group, 6) as group_mastery
    from placed
    window study_group as (partition by school_id, class_id, concept_id, part)
)

select
    school_id, class_id, concept_id, concept_name,
    dense_rank() over (partition by school_id, class_id order by group_mastery, concept_id, part)::integer as group_number,
    group_size::integer as group_size,
    student_id, mastery,
    round(usual_mastery - mastery, 6) as shortfall,
    row_number() over (
        partition by school_id, class_id, student_id order by struggling_students desc, concept_id
    ) = 1 as is_first_need
from measured
order by school_id, class_id, group_number, student_id
