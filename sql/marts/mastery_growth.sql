-- tags: by_student
-- One row per student, concept and day on which they practised it: mastery at the end of that day,
-- and its growth since. For mastery on any date, keep the rows where the date >= valid_from and
-- (the date < valid_to or valid_to is null). Days are those of the setting timezone. An attempt with no
-- time takes the day of the student's last timed attempt before it, or else of their first; a student
-- with no times has no rows.
--
-- student_id: The student.
-- concept_id: The concept.
-- valid_from: The day of the practice.
-- valid_to: The next day on which they practised the concept; null for the latest.
-- mastery: Mastery after the day's last attempt or marked answer, as in mastery_history.
-- mastery_now: Their mastery now, as in the table mastery.
-- growth: mastery_now less mastery.
with history as not materialized (
    from snapshot.mastery_history where in_slice(student_id, $slice)
),

partly_timed as (
    select student_id
    from history
    group by student_id
    having count(answered_at) between 1 and count(*) - 1
),

timed as not materialized (
    select student_id, concept_id, opportunity, mastery, answered_at
    from history
    anti join partly_timed using (student_id)
    where answered_at is not null
    union all
    select
        student_id, concept_id, opportunity, mastery,
        coalesce(
            max(answered_at) over (partition by student_id order by attempt_number nulls last),
            min(answered_at) over (partition by student_id)
        )
    from history
    semi join partly_timed using (student_id)
),

-- Converting a time to a zone is slow, and every zone's days begin on a quarter of an hour.
quarter_hours as (
    select quarter_hour, timezone($timezone, to_timestamp(quarter_hour * 900))::date as day
    from (select distinct floor(epoch_ms(answered_at) / 900000) as quarter_hour from history)
),

days as (
    select student_id, concept_id, day, arg_max(mastery, opportunity) as mastery
    from timed
    join quarter_hours on quarter_hour = floor(epoch_ms(answered_at) / 900000)
    group by student_id, concept_id, day
)

select
    student_id, concept_id,
    day as valid_from,
    lead(day) over by_day as valid_to,
    days.mastery,
    latest.mastery as mastery_now,
    latest.mastery - days.mastery as growth
from days
join (from snapshot.mastery where in_slice(student_id, $slice)) as latest using (student_id, concept_id)
window by_day as (partition by student_id, concept_id order by day)
order by student_id, concept_id, valid_from
