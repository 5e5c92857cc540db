-- One row per item of the script, in order, for the tutor.
select question_id, kind, text, aspect_id, topic, coalesce(max_score, 0) as max_score
from script_items
order by script_item_number
