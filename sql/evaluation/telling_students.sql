-- One row per student, best to plot first: those whose early attempts return to a few concepts,
-- with both right and wrong answers on each.
with records as (
    select student_key, least(count_if(is_correct), count_if(not is_correct), 4) as mixed_answers
    from attempts
    join exercises using (exercise_id)
    where attempt_number <= 60
    group by student_key, concept_key
)

select student_key, student_id
from records
join students using (student_key)
group by student_key, student_id
order by sum(mixed_answers) / greatest(count(*), 6) desc, student_key
