-- One row per concept: how many students have tried it, and how well they know it.
select
    concept_id,
    count(*) as students,
    avg(mastery) as mean_mastery
from {{ source('tracebook', 'mastery') }}
group by concept_id
