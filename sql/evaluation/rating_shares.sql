-- One row per rating of an answer to a question with a reference answer, as a share of full marks.
-- An answer with a rating out of range is left out. Questions that state no full marks share one scale.
with referenced as (
    select question_id, max(max_score) as stated_max_score
    from script_items
    group by question_id
    having bool_or(kind in ('ideal', 'good', 'aspect'))
),

shares as (
    select
        answer_id,
        coalesce(rater_id, '') as rater_id,
        score / coalesce(stated_max_score, greatest(max(score) filter (stated_max_score is null) over (), 1)) as share
    from ratings
    inner join answers using (answer_id)
    inner join referenced using (question_id)
)

select answer_id, rater_id, share
from shares
qualify bool_and(share between 0 and 1) over (partition by answer_id)
