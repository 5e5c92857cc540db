-- Adds to grade_changes each answer whose grade is not its standing one, with the nearest cause. The grades
-- then stand, with a hash of each thing that may change them.
create temp table new_grades as
with scripts as (
    select question_id, md5(list((kind, text, aspect_id, max_score) order by script_item_number)::text) as script_hash
    from script_items
    group by question_id
),

rated as (
    select
        question_id,
        md5(list((answer_id, md5(text), rater_id, score) order by answer_id, rater_id, score)::text) as ratings_hash
    from ratings
    inner join answers using (answer_id)
    group by question_id
)

select
    answer_id, question_id, student_id, score, predicted_score, human_score, max_score, confidence, needs_review, flags,
    model_id, answer_hash, script_hash, ratings_hash,
    md5(concat($settings::text, (select settings::text from space_in_use), is_read)) as settings_hash
from current_grades
inner join (select answer_id, is_read from graded_answers) using (answer_id)
inner join (select answer_id, md5(md5(question_id) || text) as answer_hash from answers) using (answer_id)
left join scripts using (question_id)
left join rated using (question_id);

insert into grade_changes by name
select
    answer_id, fresh.question_id, $run_id as run_id, standing.score as previous_score,
    fresh.score, fresh.predicted_score, fresh.human_score, fresh.max_score, fresh.model_id,
    case
        when standing.answer_hash is null then 'first grade'
        when fresh.answer_hash != standing.answer_hash then 'answer'
        when fresh.human_score is distinct from standing.human_score then 'ratings'
        when fresh.script_hash is distinct from standing.script_hash then 'script'
        when fresh.ratings_hash is distinct from standing.ratings_hash then 'ratings'
        when fresh.settings_hash != standing.settings_hash then 'settings'
        else 'request'
    end as cause
from new_grades as fresh
left join standing_grades as standing using (answer_id)
where
    standing.answer_hash is null
    or fresh.predicted_score is distinct from standing.predicted_score
    or fresh.human_score is distinct from standing.human_score
    or fresh.max_score is distinct from standing.max_score;

delete from standing_grades;
insert into standing_grades by name from new_grades;
drop table new_grades;
delete from rater_agreement; -- which was of the grades that stood
