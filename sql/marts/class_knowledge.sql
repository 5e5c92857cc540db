-- tags: summary
-- One row per class, student and concept that belongs to the class. Of a student's classes, a concept belongs to those
-- in which the logs say that it was worked on; failing that, to those of its subject; and failing that, to each that
-- nothing rules out.
--
-- school_id: The class's school, if the files say.
-- class_id: The class.
-- student_id: The student.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- level: As in student_knowledge.
-- standing: As in student_knowledge.
with members as (
    select *, dense_rank() over (order by school_id, class_id) as class_number from snapshot.class_members
),

taught as (
    select distinct class_number, concept_id, true as is_taught
    from snapshot.logged_classes as logged
    join members using (student_id, class_id)
    where (logged.school_id <> members.school_id) is not true
),

-- A subject that no concept has may be spelt otherwise there, so it rules nothing out.
subjects as (
    select distinct class_number, lower(subject) as class_subject
    from snapshot.classes
    join (select distinct school_id, class_id, class_number from members) as numbered
        on numbered.class_id = classes.class_id and numbered.school_id is not distinct from classes.school_id
    where lower(subject) in (select lower(subject) from snapshot.concepts)
),

fits as (
    select
        school_id, class_id, student_id, concept_id, known.concept_name, level, standing,
        case
            when is_taught then 3
            when is_logged and class_number in (select class_number from taught) then 0
            when class_subject = lower(subject) then 2
            when class_subject <> lower(subject) then 0
            else 1
        end as fit
    from snapshot.student_knowledge as known
    join members using (student_id)
    left join taught using (class_number, concept_id)
    left join (select distinct student_id, concept_id, true as is_logged from snapshot.logged_classes)
        using (student_id, concept_id)
    left join subjects using (class_number)
    left join snapshot.concepts using (concept_id)
)

select * exclude (fit)
from fits
anti join (select student_id, concept_id, max(fit) as best from fits where fit > 1 group by all) as better
    on better.student_id = fits.student_id and better.concept_id = fits.concept_id and best > fit
where fit > 0
order by school_id, class_id, student_id, concept_id
