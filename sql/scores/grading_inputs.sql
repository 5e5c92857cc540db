-- One row per answer: the rating to learn from, as a share of full marks, and a fingerprint of all
-- that may change its grade. $model is the space in use.
with scripts as (
    select
        question_id,
        md5(to_json(list([kind, text, aspect_id] order by script_item_number))) as script
    from script_items
    group by question_id
),

rated as (
    select
        answer_id,
        question_id,
        text,
        script,
        max_score,
        rating
    from answers
    inner join human_scores using (answer_id)
    left join scripts using (question_id)
),

standards as (
    select
        question_id,
        md5(to_json(list((answer_id, rating) order by answer_id))) as ratings
    from rated
    where rating is not null
    group by question_id
),

-- The space's own settings, since a new size or language takes effect only with training.
settings as (
    select concat_ws(' ', settings ->> 'dimensions', settings ->> 'language', $threshold) as settings
    from models
    where model_id = $model
)

select
    answer_id,
    question_id,
    rating,
    md5(to_json([question_id, text, script, max_score::text, ratings, settings])) as fingerprint
from rated
left join standards using (question_id)
cross join settings
