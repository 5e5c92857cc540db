-- One row: how much the publication holds, and how much was set aside.
with tracing as (
    select count(distinct student_id) as students, count(*) as attempts from snapshot.predictions
),

grading as (
    select count(*) as answers, count(*) filter (needs_review) as answers_to_review from snapshot.grades
)

select
    students,
    attempts,
    (select count(distinct concept_id) from snapshot.mastery) as concepts,
    answers,
    answers_to_review,
    (select count(*) from answers) - grading.answers as ungraded_answers,
    (select count(*) from snapshot.rejected_rows) as set_aside
from tracing, grading
