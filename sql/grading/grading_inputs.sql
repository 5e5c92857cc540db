-- One row per answer: the rating to learn from, as a share of full marks, a fingerprint of all that may change
-- its grade, and whether it has a grade that was made from that.
with rated as (
    select answer_id, question_id, text, max_score, rating from answers inner join human_scores using (answer_id)
),

rating_sets as (
    select question_id, md5(to_json(list((answer_id, rating) order by answer_id))) as ratings
    from rated
    where rating is not null
    group by question_id
),

inputs as (
    select answer_id, question_id, rating, md5(to_json([
        'grader 2', question_id, text, script, max_score::text, ratings,
        -- The space's own settings, since a new size or language takes effect only with training.
        (select concat_ws(' ', settings ->> 'dimensions', settings ->> 'language', $threshold) from space_in_use)
    ])) as fingerprint
    from rated
    left join script_hashes using (question_id)
    left join rating_sets using (question_id)
)

-- A grade stands if the language model that made it goes missing, but not if the model arrives or is turned off.
select
    inputs.*, coalesce(if(is_read, not $is_model_off, not $has_model) and is_read is not null, false) as is_graded,
    predicted_share, confidence, is_doubtful
from inputs
left join graded_answers using (answer_id, fingerprint)
