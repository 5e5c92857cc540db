-- One row per answer to look at: Canvas's zeros, the doubtful grades, then the rest of the queue.
with class_questions as (
    select distinct page, student_id, question_id from page_topics join snapshot.question_concepts using (concept_id)
),

shown as materialized (
    select
        coalesce(page, 0) as page, answer_id, grades.question_id, student_number, name, class_number, grades.predicted_score,
        grades.max_score, grades.needs_review, rank, cluster_number, flags,
        coalesce(reason, 'Canvas gives it 0, which it also shows for an unmarked essay. Mark it to settle that.') as reason
    from snapshot.grades
    left join snapshot.review_queue using (answer_id)
    left join page_people on page_people.student_id = grades.student_id
    where (grades.needs_review or rank is not null) and (
        $first_page = 0
        or page > 0 and grades.question_id not in (select question_id from snapshot.question_concepts)
        or (page, grades.student_id, grades.question_id) in (from class_questions)
    )
    order by 1, grades.needs_review desc, rank nulls first, answer_id
    limit $list_limit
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
    page, answer_id as id,
    student_number as student, name, class_number as class,
    coalesce(question, left(shown.question_id, $name_limit)) as question,
    if(length(text) > $answer_limit, left(text, $answer_limit) || '… [cut short]', text) as text,
    round(predicted_score, 1) as score,
    max_score, coalesce(contains(flags, 'max_score_guessed'), false) as is_max_guessed,
    needs_review,
    left(shown.reason, $text_limit) as reason,
    if(cluster_number is null, null, dense_rank() over (partition by page order by shown.question_id, cluster_number)) as cluster,
    if(verdict = 'do not trust', quality.reason, null) as distrust,
    coalesce(aspect_count, 0) as aspect_count,
    coalesce(aspects, []) as aspects
from shown
join (select answer_id, text from answers) using (answer_id)
left join aspects using (answer_id)
left join questions using (question_id)
left join snapshot.question_quality as quality using (question_id)
order by page, needs_review desc, rank nulls first, answer_id
