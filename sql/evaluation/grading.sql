-- name: rated_count
select count(*) from answers semi join ratings using (answer_id)

-- name: rating_shares
-- One row per rating of an answer to a question with a reference, as a share of full marks.
select answer_id, coalesce(rater_id, '') as rater_id, score / max_score as share
from ratings
inner join answers using (answer_id)
inner join human_scores using (answer_id)
semi join referenced_questions using (question_id)
where not is_canvas_zero(rater_id) and max_score > 0

-- name: rated_answers
select question_id, text, round(avg(share), 9) as share
from answers
inner join rating_shares using (answer_id)
group by answer_id, question_id, text
order by answer_id

-- name: subcorpora
select if(subcorpus = '', '.', subcorpus) from corpus_paragraphs group by subcorpus order by subcorpus

-- name: paragraphs
select text from corpus_paragraphs where subcorpus = if($folder = '.', '', $folder) order by md5(text) limit 500

-- name: begin
truncate grading_evaluation;
truncate grading_evaluation_summary;
delete from evaluations where task = 'grading';
insert into evaluations (task, run_id, evaluated_at, data_fingerprint)
values ('grading', $run_id, now(), coalesce(text_fingerprint(), ''));

-- name: advice
select if(recommended_dimensions is null, 'No settings are recommended: none agrees with the raters beyond chance.',
    printf(e'Recommended for tracebook.yaml:\n\ngrading:\n  dimensions: %d\n  threshold: %.2f',
        recommended_dimensions, recommended_threshold))
from grading_evaluation_summary

-- name: basis
unpivot (
    select
        answers::text as answers,
        coalesce(printf('r = %.3f', raters_r), 'unknown: ' || raters_reason) as "raters' agreement",
        specific_subcorpora as "specific corpus", general_subcorpora as "general corpus", skipped
    from grading_evaluation_summary
) on columns(*) into name what value value
