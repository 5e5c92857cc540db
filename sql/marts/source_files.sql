-- One row per input file, as last seen: what became of its rows. A quiz report has a row for each folder that it fills.
--
-- path: The file, from the project folder.
-- folder: The input folder: logs, answers, ratings, script, corpus, items, students, concepts, assessments or tables.
-- format: The kind of file or the platform that it was read as, such as CSV or DataShop.
-- status: loaded, or set_aside when none of the file could be used.
-- problem: Why the file was set aside.
-- is_present: Whether the file is still in the folder. Facts outlast their file.
-- rows_read: Rows under the header, or paragraphs of course text: the sum of the next four.
--   Where a line holds several attempts, answers or events, each is a row.
-- rows_loaded: Rows that added a fact or corrected one.
-- rows_duplicate: Rows that said only what was already known.
-- rows_skipped: Rows with nothing to load, such as empty ones and unmarked attempts.
-- rows_rejected: Rows set aside; rejected_rows says why.
-- run_id: The run that read the file.
select
    path,
    folder,
    format,
    if(problem is null, 'loaded', 'set_aside') as status,
    problem,
    is_present,
    rows_read,
    rows_read - rows_duplicate - rows_skipped - rows_rejected as rows_loaded,
    rows_duplicate,
    rows_skipped,
    rows_rejected,
    run_id
from counted_deliveries
where is_listed(path, folder, rows_read, problem)
qualify row_number() over (partition by path, folder order by is_present desc, delivery_id desc) = 1
order by path, folder
