-- One row per item with an attempt. Its code, unlike its key, stays the same from night to night.
-- A model that is trained now learns something of its own about each common item.
with counted as (
    select item_key, item_id, max(attempts) as attempts from item_tags group by all
)

select
    item_key,
    item_id,
    (md5_number_lower('item ' || item_id || '.') >> 2)::bigint as item_code,
    attempts >= $common_item_attempts and row_number() over (order by attempts desc, item_key) <= $common_items as is_common
from counted
order by item_key
