-- name: compare
-- One row per staged answer, and per stored answer with the same id. The latest row stands.
create or replace temp table merged_answers as
with versions as (
    select * from answers where answer_id in (select answer_id from staged_answers)
    union all by name
    select * replace (coalesce(text, '') as text) from staged_answers
)

select *, (text, student_id, answered_at) is not distinct from lag((text, student_id, answered_at)) over answer
    as is_duplicate
from versions
window answer as (partition by answer_id order by row_id);

insert into duplicate_counts from duplicates_in('merged_answers', $first);

-- One row per staged answer whose id already names another student's or question's answer.
insert into clashes
select
    row_id,
    first(row_id) over answer as earlier_row_id,
    'this answer_id already names an answer by another student or to another question; '
        || 'give each answer an id of its own' as reason
from merged_answers
window answer as (partition by answer_id order by row_id)
qualify question_id <> first(question_id) over answer or student_id <> first(student_id) over answer;

-- name: store
-- What a staged row replaces is kept, for taking its delivery back.
insert into corrected_answers by name
select * exclude (is_duplicate) from merged_answers
where not is_duplicate qualify row_id < max(row_id) over (partition by answer_id);

delete from answers where answer_id in (select answer_id from staged_answers);

insert into answers by name
select * exclude (is_duplicate) from merged_answers
where not is_duplicate qualify row_id = max(row_id) over (partition by answer_id)
order by row_id

-- name: undo
create temp table taken_answers as select answer_id from answers where delivery_of(row_id) = $delivery;
insert into corrected_answers by name from answers where answer_id in (from taken_answers);
delete from answers where answer_id in (from taken_answers);
delete from corrected_answers where delivery_of(row_id) = $delivery;
insert into answers by name
from (from corrected_answers union all by name select * replace (coalesce(text, '') as text) from staged_answers)
where answer_id in (from taken_answers)
qualify row_number() over (partition by answer_id order by row_id desc) = 1;
delete from corrected_answers where row_id in (select row_id from answers);
drop table taken_answers
