-- Canvas shows 0 for an essay that is not marked yet, so ingest gives its zeros a rater of their own.
create or replace macro is_canvas_zero(rater_id) as rater_id is not distinct from 'Canvas: 0 or unmarked';

-- One row per answer: its full marks, and what people gave it.
create or replace view human_scores as
with rated as (
    select
        answer_id, bool_and(is_canvas_zero(rater_id)) as is_zero_in_doubt,
        coalesce(round(avg(score) filter (not is_canvas_zero(rater_id)), 9), 0) as human_score,
        max(score) as highest_rating
    from ratings
    group by answer_id
),

-- A question that states no full marks takes them from its own ratings, so that no other question can move its
-- grades. A few ratings may all be low, so until there are enough, the next of the usual scales is a guess.
scales as (
    select
        question_id, any_value(stated_max_score) as stated_max_score, count(human_score) as marked,
        greatest(max(highest_rating), 1) as top
    from answers
    left join rated using (answer_id)
    left join (select question_id, max(max_score) as stated_max_score from script_items group by question_id)
        using (question_id)
    group by question_id
),

settled as (
    select
        question_id, stated_max_score,
        coalesce(list_filter([1, 5, 10, 20, 50, 100], lambda scale: scale >= top)[1], top) as usual,
        stated_max_score is null and marked between 1 and 19 and (usual > top or top = 1 and marked < 5)
            as is_max_score_guessed,
        coalesce(stated_max_score, if(is_max_score_guessed, usual, top)) as max_score
    from scales
)

select
    answer_id, human_score, max_score, is_max_score_guessed, coalesce(is_zero_in_doubt, false) as is_zero_in_doubt,
    -- To learn from, as a share of 1.
    if(is_zero_in_doubt, null, human_score / nullif(max_score, 0)) as rating
from answers
left join rated using (answer_id)
inner join settled using (question_id);

-- One row per graded answer. The mart grades describes the columns.
create or replace view current_grades as
select
    answer_id, question_id, student_id, answered_at,
    coalesce(human_score, predicted_share * max_score) as score,
    predicted_share * max_score as predicted_score,
    human_score, max_score, completeness, compatibility, goodness, badness, confidence,
    is_zero_in_doubt or (human_score is null and (
        is_doubtful
        or is_max_score_guessed
        or answer_id in (from rewritten_answers)
        or resembles_answer_id is not null
        or (wording_flags is not null and coalesce(predicted_share >= 0.5, true)) -- a low score has heeded them
    )) as needs_review,
    nullif(concat_ws(
        ',', flags, wording_flags,
        if(is_zero_in_doubt, 'zero_or_unmarked', null), if(is_max_score_guessed, 'max_score_guessed', null),
        if(answer_id in (from rewritten_answers), 'rewritten', null)
    ), '') as flags,
    resembles_answer_id, cluster_number, next_hint, model_id, text
from answers
inner join human_scores using (answer_id)
inner join graded_answers using (answer_id)
left join answer_findings using (answer_id);

create or replace view script_hashes as
select question_id, md5(to_json(list([kind, text, aspect_id] order by script_item_number))) as script
from script_items
group by question_id;

create or replace view space_in_use as
select model_id, settings from models where task = 'grading' and is_in_use;

-- These two aggregate the agreement of two graders, whose scores must be null together. Each is null if undefined.
create or replace macro pearson(a, b) as round(nullif(corr(a, b), 'nan'), 6);

-- Quadratic weighted kappa, in a form that holds for fractional scores and unused levels.
create or replace macro quadratic_kappa(a, b) as
round(2 * covar_pop(a, b) / nullif(var_pop(a) + var_pop(b) + avg(a - b) ^ 2, 0), 6);

-- Of the corpus, the script and the answers up to a row, or all of them for null.
create or replace macro texts_fingerprint(last_row) as concat_ws(
    ' ',
    (select fingerprint_of(corpus_paragraphs) from corpus_paragraphs),
    (select fingerprint_of(script_items) from script_items),
    (select fingerprint_of((answer_id, question_id, student_id, text)) from answers
        where (row_id > last_row) is not true)
);

-- Changes with the files that an evaluation of grading rests on.
create or replace macro text_fingerprint() as (
    select left(md5(string_agg(fingerprint, ' ' order by fingerprint)), 16)
    from deliveries
    where is_present and folder in ('answers', 'ratings', 'script', 'corpus')
);
