-- One row per attempt, numbered by time, then position, then file order. Its exercise is the
-- set of its concepts.
with merged as (
    select
        attempt_id, student_key, item_key, is_correct, answered_at, position,
        bit_xor(concept_code) as exercise_id
    from logged_attempts
    join students using (student_id)
    join item_tags
        on logged_attempts.item_id = item_tags.item_id and logged_attempts.concept_id is not distinct from logged_concept_id
    group by all
)

select
    student_key,
    (row_number() over (partition by student_key order by answered_at nulls first, position, attempt_id))::integer as attempt_number,
    attempt_id, item_key, exercise_id, is_correct, answered_at
from merged
