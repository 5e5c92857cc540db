-- One row per concept, least mastered first.
select
    left(coalesce(concept_name, concept_id), $text_limit) as concept,
    count(*) as students,
    sum(attempts)::bigint as attempts,
    avg(mastery) as mean_mastery
from snapshot.mastery
group by concept_id, concept_name
order by mean_mastery, concept_id
limit $row_limit
