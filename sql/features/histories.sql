-- One row per student who has changed: how much a model is told of them, and a fingerprint of it. That holds no
-- key, so other students' attempts leave it as it is.
with sizes as (
    select exercise_id, count(*) as concepts from exercises group by exercise_id
)

select
    student_key,
    count(*) as attempts,
    sum(concepts)::bigint as attempt_concepts,
    max(attempt_id) as last_attempt_id,
    history_of(attempt_number, attempt_id, item_code, exercise_id, credit, answered_at) as history,
    bit_xor(hash(hash(attempt_number, item_code, exercise_id, credit, answered_at))) as content -- whatever the files
from attempts
semi join (from students where is_changed) using (student_key)
-- New rows have no statistics yet. With inner joins, DuckDB would expect few of them, and hold them all in memory.
left join items using (item_key)
left join sizes using (exercise_id)
group by student_key
