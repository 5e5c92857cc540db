-- One row per input file whose counts of rows do not add up, or whose rows were set aside with no cause given.
with listed as (
    select path, count(*) as causes from snapshot.rejected_rows group by path
),

-- These versions have left the folder, and still lack rows.
earlier as (
    select path, sum(if(problem is null, rows_lost, 1)) as earlier_losses from losses where not is_present group by path
)

select path
from snapshot.source_files
where least(rows_loaded, rows_duplicate, rows_skipped, rows_rejected) < 0
    or rows_read != rows_loaded + rows_duplicate + rows_skipped + rows_rejected
union
select path
from snapshot.source_files
left join listed using (path)
left join earlier using (path)
group by path, causes, earlier_losses
having coalesce(causes, 0)
    != coalesce(earlier_losses, 0) + sum(if(is_present, if(status = 'set_aside', 1, rows_rejected), 0))
