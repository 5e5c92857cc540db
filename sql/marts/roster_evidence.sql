-- tags: summary
-- One row per student and class of the roster: how much there is to judge them by, if anything.
--
-- school_id: The class's school, if the roster says.
-- class_id: One of the student's classes, if the roster says.
-- student_id: The student, as the roster names them.
-- student_name: The student's name, if the roster says.
-- attempts: All their attempts, with a concept or without.
-- graded_answers: Their written answers that are rated, or whose score needs no review.
-- answers_to_review: Their written answers that still need review.
-- concepts_with_evidence: The concepts on which their level in student_knowledge is other than too_little_evidence.
-- last_active_at: The time of their latest attempt or written answer, if the files say.
-- evidence: none if they have no attempt and no answer, enough if they have a level on at least one
--   concept, and otherwise too_little. Where nobody's work has a concept, enough is
--   mastery.min_attempts attempts and graded answers together.
with practised as (
    select student_id, count(*) as attempt_count, max(answered_at) as last_practised_at
    from snapshot.predictions
    semi join snapshot.roster using (student_id)
    group by student_id
),

written as (
    select
        student_id,
        count(*) filter (not needs_review) as graded_count,
        count(*) filter (needs_review) as review_count,
        max(answered_at) as last_written_at
    from snapshot.grades
    group by student_id
),

judged as (
    select student_id, count(*) as concept_count
    from snapshot.student_knowledge
    semi join snapshot.roster using (student_id)
    where level <> 'too_little_evidence'
    group by student_id
)

select
    school_id, class_id, student_id, student_name,
    coalesce(attempt_count, 0)::integer as attempts,
    coalesce(graded_count, 0)::integer as graded_answers,
    coalesce(review_count, 0)::integer as answers_to_review,
    coalesce(concept_count, 0)::integer as concepts_with_evidence,
    greatest(last_practised_at, last_written_at) as last_active_at,
    case
        when concepts_with_evidence > 0 then 'enough'
        when attempts + graded_answers >= $min_attempts and not exists (from snapshot.student_knowledge) then 'enough'
        when attempts + graded_answers + answers_to_review > 0 then 'too_little'
        else 'none'
    end as evidence
from snapshot.roster
left join practised using (student_id)
left join written using (student_id)
left join judged using (student_id)
order by school_id, class_id, student_id
