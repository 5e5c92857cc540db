-- tags: by_student summary
-- One row per student and concept that they had mastered, and have neither practised nor written about for
-- mastery.stale_days days or more. Days are counted to as_of, which comes from the data and not the clock,
-- so the same files always give the same table.
--
-- student_id: The student.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- mastery: Mastery now, after any fading.
-- mastery_then: Mastery after their latest work on the concept.
-- last_answered_at: The time of their latest attempt or written answer on the concept.
-- days_idle: The days from then to as_of, in the setting timezone.
-- as_of: The day of the latest work in the data, as in the table mastery.
with once_mastered as (
    select student_id, concept_id, concept_name, mastery, mastery + faded_by as mastery_then, as_of
    from snapshot.mastery
    where mastery_then >= $mastered_from and attempts + marked_answers >= $min_attempts
        and in_slice(student_id, $slice)
),

-- This table also dates the attempts that have no time.
last_practised as (
    select student_id, concept_id, valid_from from snapshot.mastery_growth where valid_to is null and in_slice(student_id, $slice)
)

select
    student_id, concept_id, once_mastered.concept_name, once_mastered.mastery, mastery_then, last_answered_at,
    (as_of - timezone($timezone, last_answered_at)::date)::integer as days_idle,
    as_of
from once_mastered
join last_practised using (student_id, concept_id)
join (from snapshot.student_knowledge where in_slice(student_id, $slice)) using (student_id, concept_id)
where as_of - valid_from >= $stale_days and days_idle >= $stale_days
order by student_id, concept_id
