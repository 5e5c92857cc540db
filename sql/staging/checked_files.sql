-- One row per file now in the folders: how it was read, and what became of its rows.
select
    path, format, columns, run_id, rows_read,
    rows_read - rows_duplicate - rows_skipped - rows_rejected as rows_loaded,
    rows_duplicate, rows_skipped, rows_rejected
from deliveries
where is_present
order by path
