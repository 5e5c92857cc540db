-- One row per slice of students, in order, of about $slice_rows attempts and concepts: its keys, and
-- the blocks of $block_rows rows that hold its scores. Scores go by hashed codes, but each night
-- writes its own in order of key, so a slice's lie in a few stretches.
with predicted as (
    select distinct student_code, rowid // $block_rows as block from attempt_scores
),

traced as materialized (
    select student_code, rowid // $block_rows as block, count(*) as steps from mastery_scores group by student_code, block
),

placed as materialized (
    select student_code, student_key, (sum(coalesce(steps, 0)) over (order by student_key rows unbounded preceding) - 1) // $slice_rows as slice
    from students
    left join (select student_code, sum(steps) as steps from traced group by student_code) using (student_code)
)

select first_key, last_key, list_sort(prediction_blocks), list_sort(mastery_blocks)
from (select slice, min(student_key) as first_key, max(student_key) as last_key from placed group by slice)
left join (select slice, list(distinct block) as prediction_blocks from placed join predicted using (student_code) group by slice) using (slice)
left join (select slice, list(distinct block) as mastery_blocks from placed join traced using (student_code) group by slice) using (slice)
order by slice
