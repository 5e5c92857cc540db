-- name: deliveries
select delivery_id, folder, path, fingerprint, timezone, is_present, problem from deliveries order by delivery_id

-- name: mark_gone
update deliveries set is_present = false where delivery_id in (select unnest($ids::integer[]));
delete from deliveries where not is_present and problem is not null

-- name: clear_folder
delete from rejections where delivery_of(row_id) in (select delivery_id from deliveries where folder = $folder);
delete from displaced_rows where delivery_of(displaced_id) in (select delivery_id from deliveries where folder = $folder);
delete from deliveries where folder = $folder

-- name: rename
update deliveries set path = $path where delivery_id = $id

-- name: kept_out
select kind, salted_hash from kept_out

-- name: salt
select salt from forgetting_salt

-- name: stamps
select folder, stamp, fingerprint from file_stamps where folder = $folder order by stamp

-- name: clear_stamps
delete from file_stamps where folder = $folder
