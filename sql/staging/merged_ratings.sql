-- One row per staged rating, and per stored rating of the same answers. A rater's latest row stands.
with versions as (
    select * from ratings where answer_id in (select answer_id from staged_ratings)
    union all by name
    select * from staged_ratings
)

select *, score is not distinct from lag(score) over (partition by answer_id, rater_id order by row_id) as is_duplicate
from versions
