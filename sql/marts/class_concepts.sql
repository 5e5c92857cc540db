-- tags: summary
-- One row per class and concept of it in class_knowledge: where the class stands, and what to teach
-- again. Empty unless the roster or the logs name classes.
--
-- school_id: The class's school, if the roster says.
-- class_id: The class.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- students: How many students the class has.
-- students_with_evidence: How many of them have a level on the concept in student_knowledge.
-- struggling_students: How many of those are struggling.
-- mastered_students: How many have mastered it.
-- mean_mastery: The mean of those students' standing, which is mastery unless it rests on written
--   answers; null if there are none.
-- should_reteach: Most of the class has evidence, and at least half of those are struggling:
--   three students or more, or all of a smaller class.
-- reteach_rank: 1 for the concept to reteach on which most of the class struggle; null for a
--   concept that needs no reteaching.
with sizes as (
    select school_id, class_id, count(*)::integer as students from snapshot.class_members group by all
),

standings as (
    select
        known.school_id, known.class_id, concept_id, concept_name, students,
        count_if(level <> 'too_little_evidence')::integer as students_with_evidence,
        count_if(level = 'struggling')::integer as struggling_students,
        count_if(level = 'mastered')::integer as mastered_students,
        round(avg(standing), 6) as mean_mastery
    from snapshot.class_knowledge as known
    join sizes on sizes.class_id = known.class_id and sizes.school_id is not distinct from known.school_id
    group by all
),

judged as (
    select
        *,
        2 * students_with_evidence > students
            and 2 * struggling_students >= students_with_evidence
            and struggling_students >= least(3, students) as should_reteach
    from standings
)

select
    *,
    if(should_reteach, row_number() over (
        partition by school_id, class_id order by should_reteach desc, struggling_students desc, mean_mastery, concept_id
    ), null)::integer as reteach_rank
from judged
order by school_id, class_id, concept_id
