-- One row per item that looks miskeyed, the most tried first.
select
    0::bigint as page,
    left(item_id, $name_limit) as item,
    attempts,
    round(100 * strong_correct_share)::integer as strong,
    round(100 * weak_correct_share)::integer as weak
from snapshot.item_quality
where is_suspect
order by attempts desc, item_id
limit $list_limit
