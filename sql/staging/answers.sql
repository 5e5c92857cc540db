-- name: compare
-- One row per staged answer that its file has not said before, and per stored answer with the same id.
create or replace temp table merged_answers as
with staged as (
    select * replace (coalesce(text, '') as text), delivery_of(row_id) as delivery_id from staged_answers
),

said as (
    select delivery_id, stored.*
    from (from answers union all by name from answer_rows) as stored
    inner join earlier_versions on earlier_id = delivery_of(row_id)
    where answer_id in (select answer_id from staged_answers)
    qualify row_number() over (partition by delivery_id, answer_id order by row_id desc) = 1
),

-- Within a file, the last row has the last word.
unchanged as (
    select delivery_id, answer_id
    from (from staged qualify row_number() over (partition by delivery_id, answer_id order by row_id desc) = 1) as own
    inner join said using (delivery_id, answer_id)
    where (own.question_id, own.student_id, own.answered_at, own.text)
        is not distinct from (said.question_id, said.student_id, said.answered_at, said.text)
),

versions as (
    select *, true as is_stored from answers where answer_id in (select answer_id from staged_answers)
    union all by name
    select
        staged.* exclude (delivery_id), false as is_stored,
        hash_of_answer(said.text) = hash_of_answer(staged.text)
            and (said.question_id = staged.question_id or said.student_id = staged.student_id) as is_relabelled
    from staged
    anti join unchanged using (delivery_id, answer_id)
    left join said using (delivery_id, answer_id)
)

select
    *,
    (text, question_id, student_id, answered_at)
        is not distinct from lag((text, question_id, student_id, answered_at)) over answer as is_duplicate
from versions
window answer as (partition by answer_id order by row_id);

insert into duplicate_counts
select delivery_of(row_id), count(*)
from staged_answers
where row_id not in (select row_id from merged_answers where not is_duplicate and not is_stored)
group by all;

-- One row per staged answer whose id already names another student's or question's answer. A file may correct the
-- student or the question of its own answer, if the text stays.
insert into clashes
select
    row_id,
    first(row_id) over answer as earlier_row_id,
    'this answer_id already names an answer by another student or to another question; '
        || 'give each answer an id of its own' as reason
from merged_answers
window answer as (partition by answer_id order by row_id)
qualify (question_id <> first(question_id) over answer or student_id <> first(student_id) over answer)
    and is_relabelled is not true;

insert into shared_answer_ids select answer_id from merged_answers semi join clashes using (row_id)

-- name: store
insert into answer_rows by name
select * exclude (is_stored, is_relabelled, is_duplicate) from merged_answers where not is_stored;

create or replace temp table changed_answers as select answer_id from merged_answers where not is_stored

-- name: rebuild
-- Of the rows about each changed answer, the last that changed anything stands.
create or replace temp table rebuilt_answers as
with versions as (
    select
        *,
        (text, question_id, student_id, answered_at)
            is distinct from lag((text, question_id, student_id, answered_at)) over answer as is_change
    from (from answers union all by name from answer_rows)
    where answer_id in (from changed_answers)
    window answer as (partition by answer_id order by row_id)
)

select * exclude (is_change), row_id = max(row_id) filter (is_change) over (partition by answer_id) as is_standing
from versions;

delete from answers where answer_id in (from changed_answers);
delete from answer_rows where answer_id in (from changed_answers);
insert into answers by name select * exclude (is_standing) from rebuilt_answers where is_standing order by row_id;
insert into answer_rows by name select * exclude (is_standing) from rebuilt_answers where not is_standing

-- name: find_by_row
insert into retracted_facts
select null, answer_id, from_row_id
from (from answers union all by name from answer_rows)
inner join retracted_rows on delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id

-- name: find_staged
insert into retracted_facts
select null, answer_id, earlier_id << 32
from staged_answers
inner join earlier_versions on delivery_id = delivery_of(row_id)

-- name: retract
create or replace temp table changed_answers as select distinct answer_id from retracted_facts;

-- A text that was cut short or misread is not the one that was marked.
update rating_rows set answer_hash = null
where not $is_taken_back and (answer_id, answer_hash) in (
    select answer_id, hash_of_answer(text) from answers inner join retracted_facts using (answer_id)
    where delivery_of(row_id) = delivery_of(from_row_id)
);

delete from answers using retracted_facts as retracted
where answers.answer_id = retracted.answer_id and delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id;
delete from answer_rows using retracted_facts as retracted
where answer_rows.answer_id = retracted.answer_id
    and delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id

-- name: narrow
delete from staged_answers where answer_id not in (select answer_id from retracted_facts)
