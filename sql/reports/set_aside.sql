-- One row per row set aside. Files take turns, so that one bad file cannot hide the others.
with shown as (
    select path, line, reason
    from snapshot.rejected_rows
    order by row_number() over (partition by path order by line nulls first), path
    limit $row_limit
)

select left(path, $text_limit) as path, line, left(reason, $text_limit) as reason
from shown
order by path, line nulls first
