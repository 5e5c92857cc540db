-- One row: the day to which mastery fades, or null if no work has a time, and then a later time that may replace it.
--
-- That is the day of the log's latest attempt, but a mistyped date must not fade everyone. So it is first the latest
-- day that three students have reached: one in a thousand where that is more, and a majority where there are under four.
-- A later day counts once three attempts have reached it. Over 30 days later they must be at new items, since
-- old ones suggest a wrong month. Over 300 days later, the year may be wrong.
with last_days as (
    select max(last_day) as day from mastery_estimates where last_day is not null group by student_id
),

reached as (
    select max(day) as day, make_timestamptz((max(day) + 30) * 86400000000) as soon
    from (select day, row_number() over (order by day desc) as place, count(*) over () as students from last_days)
    where place = least(greatest(3, students // 1000), students // 2 + 1)
)

select
    day,
    (
        select epoch_us(max(answered_at, 3)[3])
        from attempts
        where answered_at < (select make_timestamptz((day + 300) * 86400000000) from reached)
            and (
                answered_at < (select soon from reached)
                or item_key not in (select item_key from attempts where answered_at < (select soon from reached))
            )
    ) as later
from reached
