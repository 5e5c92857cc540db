-- One row per context that must go for ease_counts to keep to $ease_rows: those met least often.
select context
from ease_counts
group by context
qualify sum(count(*)) over (order by sum(attempts) desc, context rows unbounded preceding) > $ease_rows
