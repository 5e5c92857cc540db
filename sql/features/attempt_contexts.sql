-- One row per chosen attempt, with a code for each context in which the ease of answers is counted:
-- the exercise, the item, the item on a first or a later try, and the item as the sequel to the
-- student's previous item and answer.
select
    student_key, attempt_number, item_key, fold, is_correct, partial, answered_second, exercise_id,
    item_code,
    xor(item_code, 1 + coalesce(1 + lag(is_correct::integer) over of_item, 0)) as retry_code,
    xor(item_code, lag((item_code >> 1) + is_correct::integer, 1, 8) over of_student) as sequel_code
from chosen_attempts
join items using (item_key)
window
    of_item as (partition by student_key, item_key order by attempt_number),
    of_student as (partition by student_key order by attempt_number)
