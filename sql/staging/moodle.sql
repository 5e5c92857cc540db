-- name: overlap
-- At most one row: the first staged Moodle report that shares responses with a quiz of another name.
--
-- An event id tells a student's start and duration, which two quizzes may share by chance. They are
-- one quiz if the shared responses are half of the smaller. If Moodle named both, that takes two
-- students, and up to a tenth is chance. Anything between is in doubt.
with responses as (
    select row_id, event_id, student_id, regexp_replace(item_id, ' / Q.*$', '') as quiz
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
    where delivery_of(own.row_id) >= $first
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
    line_among('staged_displacements', row_id) as line,
    quiz,
    share >= 0.5 and (students > 1 or not are_named) as is_same_quiz,
    delivery_of(earlier_row_id) as earlier_delivery_id,
    line_among('staged_displacements', earlier_row_id) as earlier_line
from shares
where share > 0.1 or not are_named
order by delivery_id, is_same_quiz, earlier_row_id desc
limit 1

-- name: rename
-- Moves to $quiz each response of a staged report that no earlier file has under the same item.
update staged_logs set item_id = $quiz::text || regexp_extract(item_id, ' / Q.*$')
where delivery_of(row_id) = $id and starts_with(event_id, 'moodle-') and not exists (
    from (
        select event_id, item_id from staged_logs where delivery_of(row_id) < $id
        union all
        select event_id, item_id from logged_attempts
    ) as earlier
    where earlier.event_id = staged_logs.event_id and earlier.item_id = staged_logs.item_id
)

-- name: rename_as_stored
-- Gives each response that is staged anew, and was stored under another quiz name, the item that it has in the store.
with renamed as (
    select row_id, arg_min(stored.item_id, attempt_id) as item_id
    from staged_logs
    inner join (from logged_attempts where starts_with(event_id, 'moodle-')) as stored using (event_id)
    group by row_id
    having not bool_or(stored.item_id = staged_logs.item_id)
)

update staged_logs set item_id = renamed.item_id from renamed where staged_logs.row_id = renamed.row_id
