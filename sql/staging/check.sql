-- name: files
-- One row per file now in the folders: how it was read, and what became of its rows.
select
    path, coalesce(format, 'unknown') as format, columns, nullif(run_id, $run_id) as read_by_run,
    rows_read, rows_duplicate, rows_skipped, rows_rejected,
    rows_read - rows_duplicate - rows_skipped - rows_rejected as rows_loaded
from deliveries
where is_present
order by path

-- name: problems
-- One row per file now in the folders and set aside, and one for each of the first rejected rows
-- of the others.
select path, problem_line as line, problem as reason, true as is_whole_file, rows_rejected, 0 as row_id
from deliveries
where is_present and problem is not null
union all
select path, line_of(row_id), reason, false, rows_rejected, row_id
from rejections
inner join deliveries on delivery_id = delivery_of(row_id)
where is_present
qualify row_number() over (partition by delivery_id order by row_id) <= $rows_per_file
order by path, line, row_id

-- name: mismatches
-- One row per way in which the folders do not fit each other: how often, and the first case.
with questions as (
    select question_id, max(max_score) as max_score from script_items group by question_id
),

students as (
    select student_id from logged_attempts
    union
    select student_id from answers where student_id is not null
),

cases as (
    select 'answer(s) to a question that the script lacks' as mismatch, row_id,
        'question "' || question_id || '"' as example
    from answers anti join questions using (question_id)
    union all
    select 'rating(s) above the maximum or below 0', ratings.row_id, concat(score, ' out of ' || max_score)
    from ratings
    inner join answers using (answer_id)
    left join questions using (question_id)
    where score > max_score or score < 0
    union all
    select 'rating(s) of an answer that is in no file of answers', row_id, null
    from ratings anti join answers using (answer_id)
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
