-- One row per staged file with duplicates. A row of several concepts is one only if none is new.
with duplicates as (
    select row_id
    from merged
    where row_id in (select row_id from merged where is_duplicate and delivery_of(row_id) >= $first)
    group by row_id
    having bool_and(is_duplicate)
)

select delivery_of(row_id) as delivery_id, count(*) as duplicate_rows
from duplicates
group by all
