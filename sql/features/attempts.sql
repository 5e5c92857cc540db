-- One row per attempt of the students who have changed, numbered by time, then position, then file order. Its exercise is
-- the set of its concepts. They are stored in order, so that a range of students is read without the rest.
with merged as (
    select
        attempt_id, student_key, item_key, coalesce(credit, 0) as credit, answered_at, position,
        bit_xor(concept_code) as exercise_id
    from logged_attempts
    join (from students where is_changed) using (student_id)
    join item_tags
        on logged_attempts.item_id = item_tags.item_id and logged_attempts.concept_id is not distinct from logged_concept_id
    group by all
),

-- An attempt whose time is blank stays beside the student's neighbouring one in its file. Put
-- first, it would show its answer to the attempts that came before it. One from an undated gradebook follows
-- those that were loaded before it.
borrowed_times as (
    select distinct
        attempt_id,
        coalesce(
            last_value(answered_at ignore nulls) over (in_file rows unbounded preceding),
            first_value(answered_at ignore nulls) over (in_file rows between current row and unbounded following),
            max(answered_at) over (partition by student_id order by attempt_id)
        ) as borrowed_time
    from logged_attempts
    where student_id in (select student_id from students where is_changed and is_partly_timed)
    window in_file as (partition by student_id, delivery_of(attempt_id) order by position, attempt_id)
    qualify answered_at is null
)

select
    student_key,
    (row_number() over (
        partition by student_key order by coalesce(answered_at, borrowed_time) nulls first, position, attempt_id
    ))::integer as attempt_number,
    attempt_id, item_key, exercise_id, credit, credit = 1 as is_correct, answered_at
from merged
left join borrowed_times using (attempt_id)
order by student_key, attempt_number
