-- One row per answer that needs review: slips in the ratings, then the queue.
select
    left(answer_id, $text_limit) as answer_id,
    left(grades.question_id, $text_limit) as question_id,
    left(grades.student_id, $text_limit) as student_id,
    if(length(text) > $text_limit, left(text, $text_limit) || '…', text) as text,
    grades.predicted_score,
    grades.max_score,
    left(coalesce(reason, 'A rating of it is out of range.'), $text_limit) as reason
from snapshot.grades
join answers using (answer_id)
left join snapshot.review_queue using (answer_id)
where grades.needs_review
order by rank nulls first, grades.answer_id
limit $row_limit
