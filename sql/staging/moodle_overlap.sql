-- At most one row: the first staged Moodle report that shares responses with a quiz of another name.
--
-- An event id tells a student's start and duration, which two quizzes may share by chance. They are
-- one quiz if the shared responses are half of the smaller. If Moodle named both, that takes two
-- students, and up to a tenth is chance. Anything between is in doubt.
with responses as (
    select row_id, event_id, student_id, regexp_replace(item_id, ' / Q[^/]*$', '') as quiz
    from (
        select row_id, event_id, student_id, item_id from staged_logs
        union all
        select attempt_id, event_id, student_id, item_id from logged_attempts
    )
    where starts_with(event_id, 'moodle-')
),

firsts as (
    select event_id, student_id, quiz, min(row_id) as row_id from responses group by all
),

file_sizes as (
    select delivery_of(row_id) as delivery_id, count(*) as file_size from responses group by all
),

additions as (
    select quiz, delivery_of(row_id) as added_by, count(*) as added from firsts group by all
),

pairs as (
    select
        delivery_of(own.row_id) as delivery_id,
        earlier.quiz,
        bool_and(not starts_with(own.quiz, $unnamed) and not starts_with(earlier.quiz, $unnamed)) as are_named,
        count(*) as shared,
        count(distinct own.student_id) as students,
        min(own.row_id) as row_id,
        arg_min(earlier.row_id, own.row_id) as earlier_row_id
    from firsts as own
    inner join firsts as earlier
        on own.event_id = earlier.event_id and delivery_of(earlier.row_id) < delivery_of(own.row_id)
    where delivery_of(own.row_id) >= $first_delivery_id
    group by all
),

shares as (
    select pairs.*, shared / least(any_value(file_size), sum(added)) as share
    from pairs
    inner join file_sizes using (delivery_id)
    inner join additions on pairs.quiz = additions.quiz and added_by < pairs.delivery_id
    group by pairs.delivery_id, pairs.quiz, are_named, shared, students, row_id, earlier_row_id
)

select
    delivery_id,
    staged_line_of(row_id) as line,
    quiz,
    share >= 0.5 and (students > 1 or not are_named) as is_same_quiz,
    delivery_of(earlier_row_id) as earlier_delivery_id,
    staged_line_of(earlier_row_id) as earlier_line
from shares
where share > 0.1 or not are_named
order by delivery_id, is_same_quiz, earlier_row_id desc
limit 1
