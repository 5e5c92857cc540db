-- One row per answer: its full marks, and what people gave it. A question that states no full marks
-- takes its own highest rating, so that no other question can move its grades.
create or replace view human_scores as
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

-- Of the corpus, the script and the answers up to a row, or all of them for null.
create or replace macro texts_fingerprint(last_row) as concat_ws(
    ' ',
    (select fingerprint_of(corpus_paragraphs) from corpus_paragraphs),
    (select fingerprint_of(script_items) from script_items),
    (select fingerprint_of((answer_id, question_id, student_id, text)) from answers where (row_id > last_row) is not true)
);

-- Changes with the files that an evaluation of grading rests on.
create or replace macro text_fingerprint() as (
    select left(md5(string_agg(fingerprint, ' ' order by fingerprint)), 16)
    from deliveries
    where is_present and folder in ('answers', 'ratings', 'script', 'corpus')
);
