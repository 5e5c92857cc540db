-- One row per answer that the staged rows touch, as it now stands.
select * exclude (is_duplicate)
from merged_answers
where not is_duplicate
qualify row_id = max(row_id) over (partition by answer_id)
order by row_id
