-- One row per version of an answer that a staged row replaces.
select answer_id, question_id, student_id, answered_at, text, row_id
from merged_answers
where not is_duplicate
qualify row_id < max(row_id) over (partition by answer_id)
