-- One row, once features has seen any text: how the terms were made.
create table tokenized_texts (
    language text not null,
    texts integer not null,
    last_row_id bigint, -- of the answers
    fingerprint text -- texts_fingerprint, then
);

-- Of the corpus, the script and the answers up to a row, or all of them for null.
create macro texts_fingerprint(last_row) as concat_ws(
    ' ',
    (select fingerprint_of(corpus_paragraphs) from corpus_paragraphs),
    (select fingerprint_of(script_items) from script_items),
    (select fingerprint_of((answer_id, question_id, student_id, text)) from answers where (row_id > last_row) is not true)
);

-- One row per graded answer. A figure is null where the script gives nothing to compare with.
create table graded_answers (
    answer_id text not null,
    predicted_share double, -- of full marks
    completeness double,
    compatibility double,
    goodness double,
    badness double,
    confidence double,
    is_doubtful boolean not null,
    flags text,
    next_hint text,
    model_id integer not null,
    fingerprint text not null -- of what it was graded from; the row stays while that does
);

-- One row per graded answer and aspect of its question.
create table graded_aspects (
    answer_id text not null,
    aspect_number integer not null, -- in script order
    aspect_id text not null,
    aspect_text text not null,
    cosine double not null,
    is_matched boolean not null,
    passage text
);

-- One row per answer: its full marks, and what people gave it. A question that states no full marks
-- takes its own highest rating, so that no other question can move its grades.
create view human_scores as
with rated as (
    select
        answer_id,
        round(avg(score), 9) as human_score,
        min(score) as lowest_rating,
        max(score) as highest_rating
    from ratings
    group by answer_id
),

scales as (
    select question_id, max(max_score) as stated_max_score
    from script_items
    group by question_id
)

select
    answer_id,
    human_score,
    coalesce(stated_max_score, greatest(max(highest_rating) over (partition by question_id), 1)) as max_score,
    coalesce(lowest_rating < 0 or highest_rating > stated_max_score, false) as is_rating_out_of_range,
    if(is_rating_out_of_range, null, human_score / nullif(max_score, 0)) as rating -- to learn from, as a share of full marks
from answers
left join rated using (answer_id)
left join scales using (question_id);
