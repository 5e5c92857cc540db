-- One row per concept, the most practised first: how everyone stands, and its learning curve.
with shown as materialized (
    from page_concepts order by students desc, concept_id limit $list_limit
),

curves as (
    select
        concept_id,
        min_by({
            opportunity: opportunity::integer,
            students: students::integer,
            correct: round(100 * correct_share)::integer,
            start: round(100 * starting_share)::integer
        }, opportunity, $point_limit) as points
    from snapshot.learning_curves
    semi join shown using (concept_id)
    where students >= (select least(5, max(students)) from shown) -- the last few students' luck is no trend
    group by concept_id
)

select 0::bigint as page, concept, judged, struggling, mastered, mastery, is_flat, is_overpractised, coalesce(points, []) as curve
from shown
left join snapshot.concept_practice using (concept_id)
left join curves using (concept_id)
order by shown.students desc, concept_id
