-- name: deliveries
from logs_to_reread order by delivery_id

-- name: restore_credit
update logged_attempts set credit = staged_logs.credit
from staged_logs
where attempt_id = row_id and logged_attempts.credit is null and attempt_id not in (select attempt_id from attempt_rows)
    and logged_attempts.student_id = staged_logs.student_id

-- name: restore_rows
-- Of a slice: the credit of corrected attempts, which a file now gone may have had the last word on.
update attempt_rows set credit = merged_logs.credit
from merged_logs
where attempt_rows.attempt_id = merged_logs.attempt_id and attempt_rows.row_id = merged_logs.row_id
    and not is_stored and attempt_rows.credit is null

-- name: add_only_blanks
-- The first reading skipped the questions left blank in a Moodle report. Any other row that is new was misread.
delete from added_attempts where not starts_with(coalesce(event_id, ''), 'moodle-');
delete from changed_attempts
where attempt_id not in (select attempt_id from logged_attempts) and not starts_with(coalesce(event_id, ''), 'moodle-');
delete from new_rows where attempt_id not in (
    select attempt_id from logged_attempts union all
    select attempt_id from added_attempts union all
    select attempt_id from changed_attempts
);
delete from new_rows where (attempt_id, row_id) in (select attempt_id, row_id from attempt_rows);
delete from staged_logs where not starts_with(coalesce(event_id, ''), 'moodle-');

update deliveries set rows_skipped = greatest(0, rows_skipped - blanks)
from (
    select delivery_of(attempt_id) as id, count(*) as blanks
    from (
        select attempt_id from added_attempts
        union
        select row_id from staged_logs anti join merging_students using (student_id)
    )
    group by id
)
where delivery_id = id

-- name: end
truncate logs_to_reread
