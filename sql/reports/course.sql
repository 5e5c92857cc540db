-- One row per item of the script, in order, for the tutor.
select question_id, kind, text, aspect_id, topic from script_items order by script_item_number
