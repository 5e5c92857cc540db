-- One row per input file, still in its folder, that was set aside or lost rows.
select path, problem, rows_rejected
from summarised.source_files
where is_present and (problem is not null or rows_rejected > 0)
order by problem is null, path
