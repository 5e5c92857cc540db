-- One row per input file whose counts of rows do not add up, or whose rows were set aside with no cause given.
with listed as (
    select path, count(*) as causes from snapshot.rejected_rows group by path
)

select path
from snapshot.source_files
left join listed using (path)
where least(rows_loaded, rows_duplicate, rows_skipped, rows_rejected) < 0
    or rows_read != rows_loaded + rows_duplicate + rows_skipped + rows_rejected
    or coalesce(causes, 0) != if(status = 'set_aside', 1, rows_rejected)
