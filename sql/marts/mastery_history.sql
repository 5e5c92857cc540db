-- tags: by_student scores
-- One row per attempt and concept, and per written answer that a person has marked and concept: how it moved the
-- student's mastery of the concept. Each row uses none of the student's later work.
--
-- student_id: The student, as the log names them.
-- concept_id: One of the attempt's concepts.
-- attempt_number: The attempt's place in the student's whole history, as in predictions. Null for a written answer.
-- answered_at: When the student answered, if the log says.
-- is_correct: Whether the answer earned full marks.
-- mastery_before: Mastery just before the answer: after any learning or fading since their last on the concept or,
--   at their first, what their other work suggests.
-- mastery: Mastery just after the answer.
-- credit: The share of the marks that it earned, from 0 to 1.
-- opportunity: The row's place, in order of time, among the student's rows for the concept, from 1.
-- answer_id: The written answer, as in grades. Null for an attempt.
with steps as (
    select student_id, concept_id, attempt_number, answered_at, credit, mastery_before, mastery, opportunity,
        null::text as answer_id
    from mastery_scores
    join students using (student_code)
    join attempts using (student_key, attempt_number)
    join concepts using (concept_code)
    where concept_id is not null and key_in_slice(student_key, $slice)
    union all
    select student_id, concept_id, null, answered_at, credit, mastery_before, mastery, opportunity, answer_id
    from answer_mastery_scores
    join marked_answers using (student_id, answer_id, concept_id)
    where in_slice(student_id, $slice)
)

select
    student_id, concept_id, attempt_number, answered_at, credit = 1 as is_correct,
    mastery_before::double as mastery_before,
    mastery::double as mastery,
    round(credit::double, 7) as credit,
    opportunity, answer_id
from steps
order by student_id, attempt_number nulls last, concept_id, opportunity
