-- One row per staged script row.
select
    *,
    row_id > min(row_id) over (
        partition by question_id, kind, text, aspect_id, topic, difficulty, concept_id, max_score
    ) as is_duplicate
from staged_script
