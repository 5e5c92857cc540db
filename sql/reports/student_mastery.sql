-- One row per attempt and concept to plot: the student's first 60 attempts, on their 30 most tried concepts.
with early as (
    from snapshot.evaluation_mastery where attempt_number <= 60
),

plotted as (
    select concept_id from early group by concept_id order by count(*) desc, min(attempt_number), concept_id limit 30
)

select
    left(student_id, $text_limit) as student_id, model, attempt_number, concept_id,
    left(coalesce(concept_name, concept_id), $text_limit) as name, is_correct, mastery
from early
semi join plotted using (concept_id)
order by attempt_number, concept_id
