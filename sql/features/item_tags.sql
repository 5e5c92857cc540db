-- One row per item, concept that the log gives it, and concept that it is traced under. Where the
-- log gives none, data/items or a test does; failing that, the item stands in as a concept of its own.
with logged as (
    select item_id, concept_id as logged_concept_id, count(*) as attempts from logged_attempts group by all
),

tagged as (
    select distinct
        logged.item_id,
        logged_concept_id,
        attempts,
        coalesce(logged_concept_id, given.concept_id) as concept_id
    from logged
    left join given_concepts as given on logged.item_id = given.item_id and logged_concept_id is null
)

select
    *,
    coalesce('concept ' || concept_id, 'item ' || item_id) as traced_as,
    (md5_number_lower(traced_as) >> 2)::bigint as concept_code,
    (dense_rank() over (order by item_id) - 1)::integer as item_key,
    (dense_rank() over (order by traced_as) - 1)::integer as concept_key
from tagged
