-- logged_tags, numbered. An item with no concept stands in as a concept of its own. New items' keys follow those of the
-- last numbering.
select
    logged_tags.*,
    coalesce('concept ' || concept_id, 'item ' || item_id) as traced_as,
    (md5_number_lower(traced_as) >> 2)::bigint as concept_code,
    (dense_rank() over (order by earlier.item_key nulls last, item_id) - 1)::integer as item_key,
    (dense_rank() over (order by traced_as) - 1)::integer as concept_key
from logged_tags
left join (select distinct item_id, item_key from item_tags) as earlier using (item_id)
