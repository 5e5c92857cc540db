-- One row per slice of students, in order, of about $slice_rows attempts and concepts: its keys, and
-- the rows between which its scores lie. Scores go by hashed codes, but are written in order of key.
with predicted as (
    select student_code, min(rowid) as first_prediction, max(rowid) as last_prediction
    from attempt_scores
    group by student_code
),

traced as (
    select student_code, count(*) as steps, min(rowid) as first_mastery, max(rowid) as last_mastery
    from mastery_scores
    group by student_code
),

placed as (
    select *, (sum(coalesce(steps, 0)) over (order by student_key rows unbounded preceding) - 1) // $slice_rows as slice
    from students
    left join predicted using (student_code)
    left join traced using (student_code)
)

select min(student_key), max(student_key), min(first_prediction), max(last_prediction), min(first_mastery), max(last_mastery)
from placed
group by slice
order by slice
