-- name: name
select coalesce(any_value(quiz_of(item_id)), '') from staged_logs where delivery_of(row_id) = $id

-- name: resemblances
-- One row per earlier quiz that shares students and headings with a staged gradebook or form: how their marks compare.
with marks as (
    select
        student_id, event_id, item_id, not is_stored and delivery_of(row_id) = $id as is_own,
        arg_max(credit, row_id) as credit, arg_max(answered_at, row_id) as answered_at
    from (
        select row_id, student_id, event_id, item_id, credit, answered_at, false as is_stored
        from staged_logs where delivery_of(row_id) <= $id
        union all
        select attempt_id, student_id, event_id, item_id, credit, answered_at, true from logged_attempts
    )
    where (is_in_gradebook(event_id) or is_in_form(event_id)) and credit is not null
    group by all
),

pairs as (
    select
        quiz_of(earlier.item_id) as quiz, own.item_id, is_in_form(own.event_id) as is_form,
        own.credit, earlier.credit as earlier_credit, own.answered_at <> earlier.answered_at as is_redated
    from (from marks where is_own) as own
    inner join (from marks where not is_own) as earlier
        on own.student_id = earlier.student_id and own.event_id = earlier.event_id
        and question_of(own.item_id) = question_of(earlier.item_id)
),

chances as (
    select quiz, sum(own.n * earlier.n / own.of_item) as chance
    from (
        select quiz, item_id, credit, count(*) as n, sum(count(*)) over (partition by quiz, item_id) as of_item
        from pairs group by quiz, item_id, credit
    ) as own
    inner join (select quiz, item_id, earlier_credit as credit, count(*) as n from pairs group by all) as earlier
        using (quiz, item_id, credit)
    group by quiz
)

select
    quiz, bool_or(is_form) as is_form,
    (select count(*) from marks where is_own)::double as marks,
    count(*)::double as shared,
    count_if(credit = earlier_credit)::double as agreed,
    count(*) filter (is_redated)::double as redated,
    coalesce(any_value(chance), 0)::double as chance,
    count_if(credit > earlier_credit)::double as raised,
    count_if(credit < earlier_credit)::double as lowered,
    count(distinct item_id) as questions,
    count(distinct item_id) filter (credit <> earlier_credit) as questions_with_changes
from pairs
left join chances using (quiz)
group by quiz
order by quiz

-- name: rename
update staged_logs set item_id = $quiz::text || ' / ' || question_of(item_id) where delivery_of(row_id) = $id

-- name: rename_assignments
-- An assignment that was renamed in Canvas keeps its id, and so its item.
update staged_logs set item_id = earlier.item_id
from (
    select event_id, arg_min(item_id, row_id) as item_id
    from (
        select row_id, event_id, item_id from staged_logs where delivery_of(row_id) < $id
        union all
        select attempt_id, event_id, item_id from logged_attempts
    )
    where is_in_gradebook(event_id) and contains(event_id, '-assignment-')
    group by event_id
) as earlier
where delivery_of(row_id) = $id and staged_logs.event_id = earlier.event_id and staged_logs.item_id <> earlier.item_id
