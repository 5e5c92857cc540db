-- One row per staged answer whose id already names another student's or question's answer.
select
    row_id,
    first(row_id) over answer as earlier_row_id,
    'this answer_id already names an answer by another student or to another question; give each answer an id of its own' as reason
from merged_answers
window answer as (partition by answer_id order by row_id)
qualify question_id <> first(question_id) over answer or student_id <> first(student_id) over answer
