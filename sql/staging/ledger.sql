-- name: deliveries
from deliveries order by delivery_id

-- name: begin
-- What one folder finds out for another. A file that is set aside is read each run, so these need not last.
create or replace temp table shared_student_ids (student_id text, row_id bigint);
create or replace temp table shared_answer_ids (answer_id text)

-- name: mark_gone
update deliveries set is_present = false where delivery_id in (select unnest($gone::integer[]))

-- name: resolve
update deliveries set is_unresolved = false, copy = null where delivery_id in (select unnest($resolved::integer[]));
delete from deliveries where not is_present and not is_unresolved and problem is not null

-- name: resolve_resent
-- A file that lost a few rows and has gone was mended, if a later one repeats half of the rest.
update deliveries as lossy set is_unresolved = false
where is_unresolved and not is_present and problem is null and copy is null and exists (
    from deliveries as later
    where later.folder = lossy.folder and later.delivery_id > lossy.delivery_id and later.rows_duplicate > 0
        and 2 * later.rows_duplicate >= lossy.rows_read - lossy.rows_skipped - lossy.rows_rejected
)

-- name: drop_copy
update deliveries set copy = null where delivery_id in (select unnest($ids::integer[]))

-- name: close_endings
update deliveries set ending_row_id = null where delivery_id in (select unnest($ids::integer[]))

-- name: set_settings
update deliveries set settings = $settings where delivery_id in (select unnest($ids::integer[]))

-- name: clear_folder
delete from rejections where delivery_of(row_id) in (select delivery_id from deliveries where folder = $folder);
delete from displaced_rows where delivery_of(displaced_id) in (select delivery_id from deliveries where folder = $folder);
delete from deliveries where folder = $folder

-- name: rename
update deliveries set path = $hidden where path = $path;
update deliveries set problem = replace(problem, $path, $hidden) where contains(problem, $path);
update run_warnings set warning = replace(warning, $path, $hidden) where contains(warning, $path)

-- name: kept_out
select kind, salted_hash from kept_out

-- name: salt
select salt from forgetting_salt

-- name: stamps
select folder, stamp, fingerprint from file_stamps where folder = $folder order by stamp

-- name: clear_stamps
delete from file_stamps where folder = $folder
