-- One row per answer to look at: Canvas's zeros, the doubtful grades, then the rest of the queue.
with shown as materialized (
    select
        row_number() over (order by needs_review desc, rank nulls first, answer_id) as place, *
    from (
        select
            answer_id, grades.question_id, grades.student_id, grades.predicted_score, grades.max_score,
            grades.needs_review, rank,
            coalesce(reason, 'Canvas gives it 0, which it also shows for an unmarked essay. Mark it to settle that.') as reason
        from snapshot.grades
        left join snapshot.review_queue using (answer_id)
        where grades.needs_review or rank is not null
        order by grades.needs_review desc, rank nulls first, answer_id
        limit $list_limit
    )
),

aspects as (
    select
        answer_id,
        count(*) as aspect_count,
        min_by(
            {
                text: left(aspect_text, $text_limit), finding: is_covered::integer - is_contradicted::integer,
                passage: if(is_contradicted, left(passage, $text_limit), null)
            },
            (not is_contradicted, not is_covered, aspect_id), $row_limit
        ) as aspects
    from snapshot.grade_aspects
    semi join shown using (answer_id)
    group by answer_id
),

questions as (
    select question_id, left(arg_min(text, script_item_number), $text_limit) as question
    from script_items
    where kind = 'question'
    group by question_id
)

select
    left(answer_id, $name_limit) as id,
    student_number as student, name, class_number as class,
    coalesce(question, left(shown.question_id, $name_limit)) as question,
    if(length(text) > $answer_limit, left(text, $answer_limit) || '… [cut short]', text) as text,
    round(predicted_score, 1) as score,
    max_score,
    needs_review,
    left(reason, $text_limit) as reason,
    coalesce(aspect_count, 0) as aspect_count,
    coalesce(aspects, []) as aspects
from shown
join (select answer_id, text from answers) using (answer_id)
left join page_people using (student_id)
left join aspects using (answer_id)
left join questions using (question_id)
order by place
