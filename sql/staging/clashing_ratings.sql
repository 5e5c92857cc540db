-- One row per staged rating that has no rater, and differs from such a rating of its answer in its file.
select
    row_id,
    first(row_id) over answer as earlier_row_id,
    'this answer has two scores and no rater_id, so a second rater can''t be told from a correction; add a rater_id column, or remove the score that no longer holds' as reason
from staged_ratings
where rater_id is null
window answer as (partition by delivery_of(row_id), answer_id order by row_id)
qualify score <> first(score) over answer
