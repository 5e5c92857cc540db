-- tags: by_question
-- One row per written answer: its score, and the measures behind it.
--
-- answer_id: The answer, as its file names it.
-- question_id: The question that it answers.
-- student_id: Who wrote it, where the file says.
-- answered_at: When, where the file says.
-- score: human_score where there is one, else predicted_score.
-- predicted_score: The model's score, from 0 to max_score, made without the answer's own rating.
--     Null if the question has neither a good answer in the script nor ratings to learn from, unless
--     the answer is blank.
-- human_score: The mean of the raters' scores; null if nobody rated the answer.
-- max_score: Full marks, from the script. Where it gives none: the question's highest rating,
--     and at least 1.
-- completeness: The share of the question's aspects that the answer matches.
-- compatibility: The share of the answer's sentences and clauses that match an aspect.
-- goodness: The best cosine with a good or ideal answer.
-- badness: The best cosine with a bad answer; null if the script has none.
-- confidence: From 0 to 1: one minus the share of full marks by which predicted_score is expected
--     to miss a person's score.
-- needs_review: Nobody has rated the answer, and it has no predicted score, a low confidence, or a
--     flag that the score may not reflect. Or a rating of it is out of range.
-- flags: Any of blank, no_known_terms, repeats_question, off_topic, unknown_question, no_reference,
--     keyword_list, padding, negation_differs, number_differs, near_duplicate and
--     rating_out_of_range, separated by commas; null if none.
-- resembles_answer_id: Another student's answer of which it is a near-duplicate; null if none.
-- cluster_number: Its group in answer_clusters; null if it is in none.
-- next_hint: The script's hint for the first aspect missed; null if none is missed or has one.
-- model_id: The semantic space that graded the answer.
select
    answer_id,
    question_id,
    student_id,
    answered_at,
    coalesce(human_score, predicted_share * max_score) as score,
    predicted_share * max_score as predicted_score,
    human_score,
    max_score,
    completeness,
    compatibility,
    goodness,
    badness,
    confidence,
    is_rating_out_of_range or (human_score is null and (
        is_doubtful
        or resembles_answer_id is not null
        or (wording_flags is not null and coalesce(predicted_share >= 0.5, true)) -- a low score has heeded them
    )) as needs_review,
    nullif(concat_ws(',', flags, wording_flags, if(is_rating_out_of_range, 'rating_out_of_range', null)), '') as flags,
    resembles_answer_id,
    cluster_number,
    next_hint,
    model_id
from answers
inner join human_scores using (answer_id)
inner join graded_answers using (answer_id)
left join answer_findings using (answer_id)
order by answer_id
