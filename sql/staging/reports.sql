-- name: question_names
-- One row per name by which a form's heading may find a question that a person wrote into the script.
select question_id as name, question_id from script_items where not is_reported
union
select text, question_id from script_items where not is_reported and kind = 'question'
order by all

-- name: match_questions
-- A report gives an answer the same id under any name. Its question keeps the id that it first had, unless the script
-- names the new one.
create or replace temp table renamed_questions as
select own.question_id, arg_min(earlier.question_id, earlier.row_id) as earlier_id
from staged_answers as own
inner join (
    select row_id, answer_id, question_id, text from answers
    union all
    select row_id, answer_id, question_id, text from staged_answers
) as earlier on own.answer_id = earlier.answer_id and own.text = earlier.text and earlier.row_id < own.row_id
where (is_in_form(own.answer_id) or starts_with(own.answer_id, 'moodle-'))
    and own.question_id not in (select question_id from script_items where not is_reported)
group by own.question_id
having earlier_id <> own.question_id and contains(earlier_id, ' / ');

update staged_answers set question_id = earlier_id
from renamed_questions
where staged_answers.question_id = renamed_questions.question_id;

drop table renamed_questions

-- name: match_attempts
-- Canvas's report has the attempt's number only if it lists every attempt. A submission keeps what it first had.
update staged_logs set position = earlier.position
from (
    select student_id, item_id, answered_at, arg_min_null(position, row_id) as position, min(row_id) as row_id
    from (
        select row_id, student_id, item_id, answered_at, position from staged_logs where delivery_of(row_id) < $id
        union all
        select attempt_id, student_id, item_id, answered_at, position from logged_attempts
    )
    where item_id in (select item_id from staged_logs where delivery_of(row_id) = $id)
    group by all
) as earlier
where delivery_of(staged_logs.row_id) = $id and (staged_logs.position is null) <> (earlier.position is null)
    and (staged_logs.student_id, staged_logs.item_id, staged_logs.answered_at)
        = (earlier.student_id, earlier.item_id, earlier.answered_at)

-- name: match_answers
-- So do its answers, whose ids are made from that number or else from the time.
insert into answer_aliases
select own.answer_id, arg_min(earlier.answer_id, earlier.row_id) as earlier_id
from staged_answers as own
inner join (
    select row_id, answer_id, student_id, question_id, answered_at from answers
    union all
    select row_id, answer_id, student_id, question_id, answered_at from staged_answers
) as earlier using (student_id, question_id, answered_at)
where starts_with(own.answer_id, 'canvas-') and starts_with(earlier.answer_id, 'canvas-')
    and delivery_of(earlier.row_id) < delivery_of(own.row_id)
    and own.answer_id not in (select answer_id from answers union all select alias from answer_aliases)
group by own.answer_id
having earlier_id <> own.answer_id;

-- A form's answer id is its submission's and a hash of its heading, which may have been reworded.
insert into answer_aliases
with said as (
    select row_id, answer_id, left(answer_id, -9) as submission_id, text
    from (select row_id, answer_id, text from answers union all select row_id, answer_id, text from staged_answers)
    where is_in_form(answer_id)
)

select own.answer_id, arg_min(earlier.answer_id, earlier.row_id)
from said as own
inner join said as earlier using (submission_id, text)
where delivery_of(earlier.row_id) < delivery_of(own.row_id)
    and own.answer_id not in (select answer_id from answers union all select alias from answer_aliases)
    and (delivery_of(own.row_id), earlier.answer_id) not in (select delivery_of(row_id), answer_id from staged_answers)
group by own.answer_id;

update staged_answers set answer_id = aliases.answer_id
from answer_aliases as aliases
where staged_answers.answer_id = alias

-- name: match_ratings
update staged_ratings set answer_id = aliases.answer_id
from answer_aliases as aliases
where staged_ratings.answer_id = alias

-- name: add_questions
-- The script gains what the reports say of the questions that have answers, where no person has said it.
delete from script_items where is_reported;

insert into script_items by name
with written as (
    select question_id, list(kind) as kinds, max(max_score) as max_score from script_items group by question_id
)

select
    (select coalesce(max(script_item_number), 0) from script_items)
        + row_number() over (order by question_id, kind desc, text) as script_item_number,
    question_id, kind, if(list_contains(kinds, kind), '', text) as text,
    coalesce(written.max_score, reported.max_score) as max_score, true as is_reported
from reported_questions as reported
semi join answers using (question_id)
left join written using (question_id)
where list_contains(kinds, kind) is not true
    or kind = 'question' and written.max_score is null and reported.max_score is not null
