-- One row per student and concept that they mastered in practice, and have neither practised nor
-- written about for mastery.stale_days days or more. Days are counted to as_of, which comes from the
-- data and not the clock, so the same files always give the same table.
--
-- student_id: The student.
-- concept_id: The concept.
-- concept_name: The concept's name, if data/items gives one.
-- mastery: Mastery after their latest attempt. It does not fade with time.
-- last_answered_at: The time of their latest attempt or written answer on the concept.
-- days_idle: The days from then to as_of, in the setting timezone.
-- as_of: The latest day that three students' work has reached, so that a mistyped date can't set it.
--   It takes one student in a thousand where that is more, and a majority where there are under four.
with last_work as (
    select max(last_answered_at) as worked_at
    from snapshot.student_knowledge
    where last_answered_at is not null
    group by student_id
),

today as (
    select timezone($timezone, worked_at)::date as as_of
    from (select worked_at, row_number() over (order by worked_at desc) as place, count(*) over () as students from last_work)
    where place = least(greatest(3, students // 1000), students // 2 + 1)
),

-- This table also dates the attempts that have no time.
practised_lately as (
    select student_id, concept_id
    from snapshot.mastery_growth, today
    where valid_to is null and as_of - valid_from < $stale_days
)

select
    student_id, concept_id, concept_name, mastery, last_answered_at,
    (as_of - timezone($timezone, last_answered_at)::date)::integer as days_idle,
    as_of
from snapshot.student_knowledge
anti join practised_lately using (student_id, concept_id)
cross join today
where level = 'mastered' and mastery >= $mastered_from and days_idle >= $stale_days
order by student_id, concept_id
