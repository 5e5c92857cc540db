-- name: compare
-- A column such as "Student" may hold a name or an id, so it counts only where it holds an id that answers have.
update staged_ratings set student_id = student where student_id is null and student in (select student_id from answers);
update staged_ratings set question_id = question
where question_id is null and question in (select question_id from answers);

-- One row per staged delivery, answer and rater: what the earlier versions of its file last said.
create or replace temp table said_ratings as
select delivery_id, checked_ratings.*
from checked_ratings
inner join earlier_versions on earlier_id = delivery_of(row_id)
qualify row_number() over (partition by delivery_id, answer_id, rater_id order by row_id desc) = 1;

-- One row per staged rating, with the stored row that it only says again, if any. A mark that gains its rater's
-- name is such a row, if another file has corrected it since.
create or replace temp table merged_ratings as
with staged as (
    select
        staged_ratings.* exclude (student, question),
        delivery_of(staged_ratings.row_id) as delivery_id,
        (staged_ratings.student_id <> answers.student_id or staged_ratings.question_id <> answers.question_id)
            is not true as fits
    from staged_ratings
    left join answers using (answer_id)
),

overruled as (
    select delivery_id, answer_id, said_ratings.score, said_ratings.row_id
    from said_ratings
    inner join ratings using (answer_id)
    where said_ratings.rater_id is null and ratings.rater_id is null and ratings.row_id > said_ratings.row_id
        and ratings.score <> scaled_score
)

select staged.*, coalesce(said.row_id, overruled.row_id) as said_row_id
from staged
left join said_ratings as said
    on staged.delivery_id = said.delivery_id and staged.answer_id = said.answer_id
    and staged.rater_id is not distinct from said.rater_id
    and staged.score = said.score and staged.out_of is not distinct from said.out_of
    and (fits and said.problem is null
        or (staged.student_id, staged.question_id) is not distinct from (said.student_id, said.question_id))
left join overruled
    on staged.delivery_id = overruled.delivery_id and staged.answer_id = overruled.answer_id
    and staged.score = overruled.score and fits;

-- A rater who has two rows on an answer in one file is heard only by the last.
create or replace temp table new_ratings as
with latest as (
    from merged_ratings
    where score is not null
    qualify row_id = max(row_id) over (partition by delivery_id, answer_id, rater_id, student_id, question_id)
),

versions as (
    select row_id, answer_id, rater_id, score, true as is_stored, true as fits from ratings
    where answer_id in (select answer_id from latest)
    union all by name
    select * exclude (delivery_id, said_row_id), false as is_stored from latest where said_row_id is null
)

select
    * exclude (is_stored, fits),
    score is not distinct from lag(score) over (partition by answer_id, rater_id, fits order by row_id) as is_duplicate
from versions
qualify not is_stored;

insert into duplicate_counts
select delivery_id, count(*)
from merged_ratings
where score is not null and row_id not in (select row_id from new_ratings where not is_duplicate)
group by all;

-- One row per staged rating that has no rater, and differs from such a rating of its answer in its file.
insert into clashes
select
    row_id,
    first(row_id) over answer as earlier_row_id,
    'this answer has two scores and no rater_id, so a second rater can''t be told from a correction; '
        || 'add a rater_id column, or remove the score that no longer holds' as reason
from staged_ratings
where rater_id is null and score is not null
window answer as (partition by delivery_of(row_id), answer_id, student_id, question_id order by row_id)
qualify score <> first(score) over answer

-- name: store
-- One row per mark that a file gave and no longer gives.
create or replace temp table departed_ratings as
from said_ratings as said
where score is not null and not exists (
    from merged_ratings as own
    where own.delivery_id = said.delivery_id and own.answer_id = said.answer_id and own.score is not null
        and (own.said_row_id = said.row_id or own.rater_id is not distinct from said.rater_id and said.problem is null)
);

-- An unusable mark is mended if the file now marks its answer, is mostly as it was, or has the same marks on the
-- same lines. Otherwise the file is a new export, and the mark waits.
delete from rating_rows where row_id in (
    with unusable as (
        select *, (delivery_id, line_of(last_row_id), score) in (
            select delivery_id, line_among('staged_displacements', row_id), score from merged_ratings
            where score is not null
        ) as is_on_its_line, (delivery_id, answer_id) in (select delivery_id, answer_id from merged_ratings) as is_named
        from departed_ratings
        where problem is not null
    )

    select row_id
    from unusable
    inner join staged_files using (delivery_id)
    left join (select delivery_id, count(said_row_id) as repeats from merged_ratings group by all) using (delivery_id)
    qualify is_named or 2 * repeats >= previous_rows
        or bool_and(is_on_its_line or is_named) over (partition by delivery_id)
);

-- A mark is withdrawn by a blank in its place, or by a row that gives it a rater or takes its rater away. In a file
-- that is mostly as it was, so is a mark whose line now has another rater, or the same mark for another answer.
insert into rating_rows by name
with said as (
    select *, count(*) over (partition by delivery_id, answer_id) as raters from departed_ratings where problem is null
),

-- A second download that marks other answers is a colleague's half of the same sheet.
files as (
    select
        delivery_id,
        is_in_place or 2 * count(*) filter (
            score is not null and (delivery_id, answer_id) in (select delivery_id, answer_id from said_ratings)
        ) >= previous_rows as may_blank,
        2 * count(said_row_id) >= previous_rows as is_edit
    from merged_ratings
    inner join staged_files using (delivery_id)
    group by delivery_id, is_in_place, previous_rows
),

withdrawals as (
    select delivery_id, own.row_id, answer_id, said.rater_id
    from said
    inner join merged_ratings as own using (delivery_id, answer_id)
    inner join files using (delivery_id)
    where fits and if(own.score is null,
        may_blank and (own.rater_id is null or said.rater_id is null or own.rater_id = said.rater_id),
        said.rater_id is null or own.rater_id is null and raters = 1)
    union all
    select delivery_id, own.row_id, said.answer_id, said.rater_id
    from (
        select *, line_of(last_row_id) as line from said
        where (delivery_id, delivery_of(last_row_id)) in (select delivery_id, max(earlier_id) from earlier_versions group by all)
    ) as said
    inner join (
        select *, line_among('staged_displacements', row_id) as line
        from merged_ratings
        where score is not null and fits and not exists (
            from said_ratings as earlier
            where earlier.delivery_id = merged_ratings.delivery_id and earlier.answer_id = merged_ratings.answer_id
                and earlier.rater_id is not distinct from merged_ratings.rater_id
        )
    ) as own using (delivery_id, line)
    inner join files using (delivery_id)
    where is_edit and (own.answer_id = said.answer_id
        or own.score = said.score and own.rater_id is not distinct from said.rater_id)
)

select min(row_id) as row_id, min(row_id) as last_row_id, answer_id, rater_id
from withdrawals
group by delivery_id, answer_id, rater_id;

update rating_rows set last_row_id = repeated.row_id, is_duplicate = true
from (select said_row_id, max(row_id) as row_id from merged_ratings group by all) as repeated
where rating_rows.row_id = said_row_id and score is not null and repeated.row_id > last_row_id;

insert into rating_rows by name
select
    *, row_id as last_row_id,
    coalesce(student_id, question_id) is null and answer_id in (from shared_answer_ids) as is_ambiguous
from new_ratings

-- name: release
update rating_rows set is_ambiguous = false where is_ambiguous and answer_id not in (from shared_answer_ids)

-- name: rebuild
-- A mark belongs to the text that its answer had when they first met.
update rating_rows set answer_hash = hash_of_answer(text)
from answers
where answer_hash is null and rating_rows.answer_id = answers.answer_id;

-- One row per answer and rater: the last usable mark, unless it was blanked. A mark with no rater gives way to any
-- that a later file gives, as nothing shows that they are two people's.
create or replace temp table latest_ratings as
select answer_id, rater_id, scaled_score as score, latest.row_id, answer_hash = hash_of_answer(text) as is_current
from (
    from checked_ratings
    where problem is null
    qualify row_number() over (partition by answer_id, rater_id order by row_id desc, score) = 1
) as latest
inner join answers using (answer_id)
where scaled_score is not null
qualify rater_id is not null or delivery_of(latest.row_id)
    = max(delivery_of(latest.row_id)) filter (not is_canvas_zero(rater_id)) over (partition by answer_id);

delete from ratings where (answer_id, rater_id, score, row_id) not in (
    select (answer_id, rater_id, score, row_id) from latest_ratings where is_current
);
insert into ratings
select answer_id, rater_id, score, row_id from latest_ratings anti join ratings using (row_id) where is_current
order by row_id;

delete from rewritten_answers;
insert into rewritten_answers select answer_id from latest_ratings group by answer_id having not bool_or(is_current);
drop table latest_ratings

-- name: find_by_row
insert into retracted_facts
select null, answer_id, from_row_id
from rating_rows
inner join retracted_rows on delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id;

update rating_rows set last_row_id = row_id, is_duplicate = false
from retracted_rows
where delivery_of(last_row_id) = delivery_of(from_row_id) and last_row_id >= from_row_id

-- name: find_staged
insert into retracted_facts
select null, answer_id, earlier_id << 32
from staged_ratings
inner join earlier_versions on delivery_id = delivery_of(row_id)

-- name: retract
delete from rating_rows using retracted_facts as retracted
where rating_rows.answer_id = retracted.answer_id
    and delivery_of(row_id) = delivery_of(from_row_id) and row_id >= from_row_id

-- name: narrow
delete from staged_ratings where answer_id not in (select answer_id from retracted_facts)
