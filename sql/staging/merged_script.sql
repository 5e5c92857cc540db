-- One row per staged script row. The same answer to another of a student's questions is no repeat.
with placed as (
    select
        *,
        row_number() over (order by delivery_of(row_id), place) as script_place,
        case when kind = 'student_answer' then
            last_value(case when kind = 'student_question' then text end ignore nulls)
            over (partition by question_id order by delivery_of(row_id), place)
        end as answered_question
    from staged_script
)

select
    *,
    script_place > min(script_place) over (
        partition by question_id, kind, text, aspect_id, topic, difficulty, concept_id, max_score, answered_question
    ) as is_duplicate
from placed
