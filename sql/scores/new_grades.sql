-- One row per graded answer, with a hash of each thing that may change its grade.
with scripts as (
    select
        question_id,
        md5(list((kind, text, aspect_id, max_score) order by script_item_number)::text) as script_hash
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
),

written as (
    select answer_id, md5(md5(question_id) || text) as answer_hash from answers
)

select
    answer_id, question_id, student_id, score, predicted_score, human_score, max_score, confidence, needs_review, flags, model_id,
    answer_hash,
    script_hash,
    ratings_hash,
    md5(concat($settings::text, (select max(settings::text) from models where task = 'grading' and is_in_use))) as settings_hash
from marted_grades
inner join written using (answer_id)
left join scripts using (question_id)
left join rated using (question_id)
