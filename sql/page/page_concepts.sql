-- One row per concept: how the students stand, and a short label that no other concept has.
with standing as (
    select
        concept_id,
        left(coalesce(min(concept_name), concept_id), $name_limit) as name,
        count(mastery) as students,
        count(*) filter (level <> 'too_little_evidence') as judged,
        count(*) filter (level = 'struggling') as struggling,
        count(*) filter (level = 'mastered') as mastered,
        floor(round(100 * avg(standing), 6))::integer as mastery
    from snapshot.student_knowledge
    group by concept_id
)

select
    concept_id,
    name || if(count(*) over namesakes > 1, ' [' || row_number() over (namesakes order by concept_id) || ']', '') as concept,
    students, judged, struggling, mastered, mastery
from standing
window namesakes as (partition by name)
