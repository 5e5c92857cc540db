-- One row per class, the neediest first: its row of the heat map, with what to reteach first.
with shown as (
    from shown_classes where class_number <= $list_limit
),

cells as (
    select
        page, class_number,
        count(*) as concept_count,
        min_by({
            concept: concept,
            mastery: floor(100 * mean_mastery)::integer,
            students: students_with_evidence::integer,
            struggling: struggling_students::integer,
            reteach: should_reteach::integer
        }, (not should_reteach, reteach_rank, mean_mastery, concept_id), $concept_limit) as concepts
    from snapshot.class_concepts
    join shown on shown.class_id = class_concepts.class_id and shown.school_id is not distinct from class_concepts.school_id
    join page_concepts using (concept_id)
    group by page, class_number
)

select
    page, class_number as number, name, school, size, path, coalesce(concept_count, 0) as concept_count,
    coalesce(concepts, []) as concepts
from shown
left join cells using (page, class_number)
order by page, class_number
