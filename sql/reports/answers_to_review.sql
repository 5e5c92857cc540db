-- One row per answer that needs review, least confident first.
select
    left(answer_id, $text_limit) as answer_id,
    left(grades.question_id, $text_limit) as question_id,
    left(grades.student_id, $text_limit) as student_id,
    if(length(text) > $text_limit, left(text, $text_limit) || '…', text) as text,
    predicted_score,
    max_score,
    flags.replace('_', ' ').replace(',', ', ') as flags
from snapshot.grades
join answers using (answer_id)
where needs_review
order by confidence nulls first, grades.answer_id
limit $row_limit
