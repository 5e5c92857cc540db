-- One row per item with an attempt. Its code, unlike its key, stays the same from night to night.
with counted as (
    select item_key, item_id, max(attempts) >= $embedded_item_attempts as is_embedded from item_tags group by all
)

select
    item_key,
    item_id,
    (md5_number_lower('item ' || item_id || '.') >> 2)::bigint as item_code,
    if(is_embedded, row_number() over (partition by is_embedded order by item_key) - 1, -1)::integer as embedding_key
from counted
order by item_key
