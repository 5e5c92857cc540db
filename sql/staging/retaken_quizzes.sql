-- One row per staged file that seems to hold a quiz taken again, with its positions from 1. That
-- changes many answers and leaves many; a correction changes a few, or holds only changed ones.
select
    min(first_row_id) as row_id,
    arg_min(earlier_row_id, first_row_id) as earlier_row_id,
    'many attempts come again with other outcomes, so the positions seem to start again; add an answered_at or event_id column, or send corrections in a file of their own' as reason
from repeat_counts
group by delivery_id
having sum(changed) between greatest(3, sum(repeated) / 5) and sum(repeated) - 1
