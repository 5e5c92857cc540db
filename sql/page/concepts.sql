-- One row per concept, the most practised first: how everyone stands, and its learning curve.
with shown as materialized (
    from page_concepts order by students desc, concept_id limit $list_limit
),

curves as (
    select
        concept_id,
        min_by({opportunity: opportunity::integer, students: students::integer, correct: round(100 * correct_share)::integer},
            opportunity, $point_limit) as curve
    from snapshot.learning_curves
    semi join shown using (concept_id)
    group by concept_id
)

select concept, shown.students, struggling, mastered, mastery, is_flat, is_overpractised, coalesce(curve, []) as curve
from shown
left join snapshot.concept_practice using (concept_id)
left join curves using (concept_id)
order by shown.students desc, concept_id
