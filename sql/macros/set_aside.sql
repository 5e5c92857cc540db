-- A quiz report is read for other folders than the one that it lies in, and is listed under those that it gives rows.
create or replace macro is_borrowed(path, folder) as split_part(path, '/', 2) <> folder;
create or replace macro is_listed(path, folder, rows_read, problem) as
    not is_borrowed(path, folder) or rows_read > 0 or problem is not null;

-- Spacing and letter case do not make another text.
create or replace macro hash_of_answer(text) as md5(trim(regexp_replace(lower(text), '\s+', ' ', 'g')));

-- One row per row of rating_rows, with its mark on the question's scale, or why it can't be used.
create or replace view checked_ratings as
with scales as (
    select question_id, max(max_score) as max_score from script_items group by question_id
)

select
    rating_rows.*,
    answers.answer_id is not null as has_answer,
    coalesce(if(out_of <> max_score, score / out_of * max_score, null), score) as scaled_score,
    case
        when answers.answer_id is null then 'no answer has this answer_id; mend the id, or add the answer to data/answers'
        when rating_rows.student_id <> answers.student_id
            then 'the answer with this answer_id is another student''s; give each answer an id of its own'
        when rating_rows.question_id <> answers.question_id
            then 'the answer with this answer_id is to another question; give each answer an id of its own'
        when is_ambiguous then 'two answers have this answer_id, and one is in a file that is set aside; '
            || 'give each an id of its own, both there and here'
        when score < 0 then format('the score is {:g}; expected 0 or more', score)
        when score > coalesce(out_of, max_score) then format('the score is {:g}, and {}', score, if(out_of is null,
            format('the script gives the question a max_score of {:g}', max_score), format('is out of {:g}', out_of)))
    end as problem
from rating_rows
left join answers using (answer_id)
left join scales on answers.question_id = scales.question_id;

-- One row per mark that is set aside, unless a later row has taken its place. It loads as soon as it fits.
-- Moodle's report has marks for every question, and not only for those with a written answer.
create or replace view unusable_ratings as
select last_row_id as row_id, problem as reason, is_duplicate, row_id as first_row_id
from checked_ratings
qualify row_id = max(row_id) over (partition by answer_id, rater_id, student_id, question_id)
    and problem is not null and score is not null and (
        has_answer or delivery_of(row_id) not in (select delivery_id from deliveries where format like 'Moodle%')
    );

-- One row per delivery, with its unusable ratings among the rows rejected. rows_lost are those still to deal with.
create or replace view counted_deliveries as
with unusable as (
    select delivery_of(row_id) as delivery_id, count(*) as marks, count_if(is_duplicate)::bigint as duplicates
    from unusable_ratings
    group by all
)

select
    deliveries.* replace (
        rows_rejected + coalesce(marks, 0) as rows_rejected, rows_duplicate - coalesce(duplicates, 0) as rows_duplicate
    ),
    if(is_present or is_unresolved, deliveries.rows_rejected, 0) + coalesce(marks, 0) as rows_lost
from deliveries
left join unusable using (delivery_id);

-- One row per version of a file that is set aside, or has rows that are, until that is dealt with.
create or replace view losses as
select
    delivery_id, path, is_present, is_unresolved, problem, problem_line, rows_read, rows_lost,
    if(is_present, '', concat(
        '. The file has since been replaced or removed: ',
        if(copy is null, 'send this again', 'mend its copy, .tracebook/set-aside/' || copy),
        ', or give this up with: tracebook forget --set-aside PATH'
    )) as advice
from counted_deliveries
where problem is not null or rows_lost > 0;

-- One row per loss of a whole file, with row_id 0, and per row lost from another.
create or replace view lost_rows as
select delivery_id, path, 0 as row_id, problem_line as line, problem || advice as reason, rows_lost
from losses
where problem is not null
union all
select delivery_id, path, row_id, line_of(row_id), reason || advice, rows_lost
from (select row_id, reason, false as is_rating from rejections union all select row_id, reason, true from unusable_ratings)
inner join losses on delivery_id = delivery_of(row_id)
where is_rating or is_present or is_unresolved;
