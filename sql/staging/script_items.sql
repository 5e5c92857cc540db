-- One row per item of the curriculum script.
select
    (select coalesce(max(script_item_number), 0) from script_items) -- those kept of a file set aside
        + row_number() over (order by script_place) as script_item_number,
    question_id, kind, coalesce(text, '') as text, aspect_id, topic, difficulty, concept_id, max_score
from merged_script
where not is_duplicate
order by script_place
