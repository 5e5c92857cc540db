-- One row per chosen attempt, with a code for each context in which the ease of answers is counted:
-- the exercise; the item; the item after the student's last answer to it (a retry) and after their last four (a streak);
-- and the item after their previous item and answer (a sequel) and after their previous two (a path).
-- Only a path's code is negative. The student's record on the item is counted here too, which saves a sort.
select
    student_key, attempt_number, item_key, fold, is_correct, partial, answered_second, exercise_id,
    (row_number() over of_item - 1)::integer as item_tries,
    (count_if(is_correct) over of_item - is_correct::integer)::integer as item_rights,
    attempt_number - lag(attempt_number) over of_item as since_last_try,
    lag(is_correct) over of_item as last_try,
    lag(is_correct, 2) over of_item as second_last_try,
    lag(is_correct, 3) over of_item as third_last_try,
    item_code,
    xor(item_code, 1 + outcome_code(last_try)) as retry_code,
    xor(retry_code, 16 * (
        1 + outcome_code(second_last_try) + 3 * outcome_code(third_last_try) + 9 * outcome_code(lag(is_correct, 4) over of_item)
    )) as streak_code,
    xor(item_code, lag((item_code >> 1) + is_correct::integer, 1, 8) over of_student) as sequel_code,
    ~xor(sequel_code, lag((item_code >> 2) + 65536 * is_correct::integer, 2, 1024) over of_student) as path_code
from chosen_attempts
join items using (item_key)
window
    of_item as (partition by student_key, item_key order by attempt_number rows unbounded preceding),
    of_student as (partition by student_key order by attempt_number)
