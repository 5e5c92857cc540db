-- name: files
-- One row per file now in the folders: how it was read, and what became of its rows.
select
    delivery_id, path, folder, coalesce(format, 'unknown') as format, columns, nullif(run_id, $run_id) as read_by_run,
    rows_read, rows_duplicate, rows_skipped, rows_rejected,
    rows_read - rows_duplicate - rows_skipped - rows_rejected as rows_loaded
from counted_deliveries
where is_present and is_listed(path, folder, rows_read, problem)
order by path, is_borrowed(path, folder), delivery_id

-- name: problems
-- One row per file that is set aside, and one for each of the first rejected rows of the others.
select delivery_id, path, line, reason, row_id = 0 as is_whole_file, rows_lost as rows_rejected
from lost_rows
qualify row_number() over (partition by delivery_id order by row_id) <= $rows_per_file
order by path, delivery_id, line, row_id

-- name: mismatches
-- One row per way in which the folders do not fit each other: how often, and the first case.
with questions as (
    select distinct question_id from script_items
),

students as (
    from students_at_work
),

cases as (
    select 'answer(s) to a question that the script lacks' as mismatch, row_id,
        'question "' || question_id || '"' as example
    from answers anti join questions using (question_id)
    union all
    select 'rating(s) in a file that marks none of the answers', row_id, null
    from checked_ratings
    where delivery_of(row_id) not in (select delivery_id from deliveries where is_borrowed(path, folder))
    qualify not bool_or(has_answer) over (partition by delivery_of(row_id))
    union all
    select
        'student(s) in a roster that matches no student of the logs and answers', null,
        'the roster has "' || student_id || '", and they have "' || (select min(student_id) from students) || '"'
    from (select distinct student_id from roster)
    where exists (from students) and not exists (from roster semi join students using (student_id))
),

firsts as (
    select mismatch, count(*) as cases, min(row_id) as row_id, first(example order by row_id, example) as example
    from cases
    group by mismatch
)

select mismatch, cases, path, line_of(row_id) as line, example
from firsts
left join deliveries on delivery_id = delivery_of(row_id)
order by mismatch
