-- One row per version of a rating that a staged row replaces.
select answer_id, rater_id, score, row_id
from merged_ratings
where not is_duplicate
qualify row_id < max(row_id) over (partition by answer_id, rater_id)
