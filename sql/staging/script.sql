-- name: compare
-- One row per staged script row. The same answer to another of a student's questions is no repeat.
create or replace temp table merged_script as
with placed as (
    select
        *,
        row_number() over (order by delivery_of(row_id), place) as script_place,
        case when kind = 'student_answer' then
            last_value(case when kind = 'student_question' then text end ignore nulls)
            over (partition by question_id order by delivery_of(row_id), place)
        end as answered_question
    from staged_script
    where delivery_of(row_id) not in (select delivery_id from staged_files where is_borrowed)
)

select
    *,
    script_place > min(script_place) over (
        partition by question_id, kind, text, aspect_id, topic, difficulty, concept_id, max_score, answered_question
    ) as is_duplicate
from placed;

insert into duplicate_counts from duplicates_in('merged_script', $first);

-- name: store
-- A borrowed report's questions are kept apart. A later report replaces a question's texts, or its maximum.
create or replace temp table staged_questions as
with borrowed as (
    select question_id, kind, coalesce(text, '') as text, max_score, delivery_of(row_id) as delivery_id
    from staged_script
    where delivery_of(row_id) in (select delivery_id from staged_files where is_borrowed)
    union all by name
    select *, 0 as delivery_id from reported_questions
)

select
    question_id, kind, coalesce(arg_max(text, delivery_id) filter (text <> ''), '') as text,
    arg_max(max_score, delivery_id) as max_score
from borrowed
group by question_id, kind;

delete from reported_questions;
insert into reported_questions by name from staged_questions;

-- While a file stands set aside, the questions that no other file has are kept, so that one typo cannot regrade a course.
delete from script_items
where not $has_set_aside or is_reported or question_id in (select question_id from merged_script);

insert into script_items by name
select
    (select coalesce(max(script_item_number), 0) from script_items) -- those kept of a file set aside
        + row_number() over (order by script_place) as script_item_number,
    question_id, kind, coalesce(text, '') as text, aspect_id, topic, difficulty, concept_id, max_score
from merged_script
where not is_duplicate
order by script_place
