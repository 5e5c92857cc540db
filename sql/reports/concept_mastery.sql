-- One row per concept, least mastered first.
with concept_names as (
    select concept_id, min(concept_name) as concept_name from item_concepts group by concept_id
),

concepts as (
    select concept_id, count(*) as students, sum(attempts)::bigint as attempts, avg(mastery) as mastery
    from snapshot.mastery
    group by concept_id
)

select left(coalesce(concept_name, concept_id), $text_limit) as concept, students, attempts, mastery
from concepts
left join concept_names using (concept_id)
order by mastery, concept_id
limit $row_limit
