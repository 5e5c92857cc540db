-- tags: by_student summary
-- One row per student and concept that they have practised or written about: what they know now,
-- and on what evidence. An answer that needs review counts towards no score or level until it is rated.
--
-- student_id: The student.
-- concept_id: The concept, as the log, data/items or the script names it.
-- concept_name: The concept's name, if the files give one.
-- mastery: As in the table mastery: from practice, and from answers that a person has marked. Null if there is neither.
-- mastery_low: The low end of its 80% interval.
-- mastery_high: The high end.
-- level: too_little_evidence, struggling, learning or mastered. It is the level in the table mastery. Where
--   attempts and marked answers are too few for one, and the computer's grades bring the graded answers to
--   mastery.min_attempts, it is answer_share held to the same thresholds.
-- standing: The figure behind the level: mastery, or answer_share where the level is from answers.
--   Null with too little evidence.
-- attempts: The student's attempts on the concept; 0 if none.
-- correct_attempts: How many of them earned full marks.
-- last_answered_at: The time of the latest attempt or written answer, if the files say.
-- graded_answers: Their written answers on the concept that are rated, or whose score needs no review.
-- answers_to_review: Their written answers on the concept that still need review.
-- answer_share: The mean of score / max_score over the graded answers; null if there are none. Where
--   only some aspects of a question are on the concept, an answer counts as the share of those that
--   it covers, unless a person gave it full marks or none.
-- evidence: practice, answers or both. Answers that need review make it answers only where there is nothing else.
with answer_concepts as (
    select
        student_id, concept_id, concept_name, answered_at, needs_review,
        case
            when bool_and(aspect_id is null) or human_score in (0, max_score) then score / nullif(max_score, 0)
            else avg(is_covered::integer)
        end as share
    from snapshot.grades
    join snapshot.question_concepts using (question_id)
    left join snapshot.grade_aspects using (answer_id, aspect_id)
    where student_id is not null and in_slice(student_id, $slice)
    group by answer_id, student_id, concept_id, concept_name, answered_at, needs_review, score, human_score, max_score
),

written as (
    select
        student_id, concept_id, concept_name,
        count(share) filter (not needs_review) as graded_answers,
        count(*) filter (needs_review) as answers_to_review,
        round(avg(share) filter (not needs_review), 6) as answer_share,
        max(answered_at) as last_written_at
    from answer_concepts
    group by student_id, concept_id, concept_name
)

select
    student_id,
    concept_id,
    coalesce(practised.concept_name, written.concept_name) as concept_name,
    practised.mastery, mastery_low, mastery_high,
    case
        when practised.attempts + marked_answers >= $min_attempts then practised.level
        when coalesce(written.graded_answers, 0) < $min_attempts then 'too_little_evidence'
        when answer_share < $struggling_below then 'struggling'
        when answer_share < $mastered_from then 'learning'
        else 'mastered'
    end as level,
    case
        when practised.attempts + marked_answers >= $min_attempts
            then if(practised.level = 'too_little_evidence', null, practised.mastery)
        when written.graded_answers >= $min_attempts then answer_share
    end as standing,
    coalesce(practised.attempts, 0) as attempts,
    coalesce(practised.correct_attempts, 0) as correct_attempts,
    greatest(practised.last_answered_at, last_written_at) as last_answered_at,
    coalesce(written.graded_answers, 0)::integer as graded_answers,
    coalesce(written.answers_to_review, 0)::integer as answers_to_review,
    answer_share,
    case
        when coalesce(practised.attempts, 0) = 0 then 'answers'
        when written.graded_answers > 0 then 'both'
        else 'practice'
    end as evidence
from (from snapshot.mastery where in_slice(student_id, $slice)) as practised
full join written using (student_id, concept_id)
order by student_id, concept_id
