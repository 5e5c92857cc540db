-- One row per staged file to set aside: its first clash. A file that clashes only with another
-- such file waits, since it may be sound once that one is gone.
with firsts as (
    select delivery_of(row_id) as delivery_id, * from clashes
    where delivery_of(row_id) >= $first_delivery_id
    qualify row_number() over (partition by delivery_of(row_id) order by row_id, earlier_row_id, reason) = 1
)

select
    firsts.delivery_id,
    staged_line_of(row_id) as line,
    reason,
    delivery_of(earlier_row_id) as earlier_delivery_id,
    staged_line_of(earlier_row_id) as earlier_line
from firsts
where delivery_of(earlier_row_id) = firsts.delivery_id
    or delivery_of(earlier_row_id) not in (select delivery_id from firsts)
