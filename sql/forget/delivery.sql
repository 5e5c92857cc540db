-- name: find
-- A repeat loaded nothing new. Equal bytes alone don't make a copy, since the path of an essay says whose it is.
select
    delivery_id, folder, fingerprint, problem, rows_read = rows_skipped as is_empty,
    rows_read = rows_skipped + rows_duplicate + rows_rejected as is_repeat
from deliveries
where path = $path and $run_id in (0, run_id)
    and not is_borrowed(path, folder)
order by is_present desc, delivery_id desc limit 1

-- name: borrowed
-- The same version of a quiz report, as other folders of facts read it. Its ratings go before its answers.
select
    delivery_id, path, folder, fingerprint, rows_read = rows_skipped + rows_duplicate + rows_rejected as is_repeat
from deliveries
where path = $path and fingerprint = $fingerprint and is_borrowed(path, folder) and folder <> 'script'
    and problem is null and rows_read > rows_skipped
order by folder desc, delivery_id desc

-- name: others
-- The folder's other deliveries. Of copies only the first counts, as at loading.
select
    delivery_id, run_id, path, fingerprint,
    rows_duplicate > 0 and (previous_id is not null or settings is null) as has_repeats, -- that the store did not record
    rows_read = rows_skipped + rows_duplicate + rows_rejected as is_repeat
from deliveries
where folder = $folder and problem is null and rows_read > rows_skipped and delivery_id <> $delivery
qualify not is_repeat or delivery_id = min(delivery_id) over (partition by fingerprint)
order by delivery_id

-- name: count_facts
select (select count(distinct attempt_id) from logged_attempts where $folder = 'logs')
    + (select count(*) from answers where $folder = 'answers') + (select count(*) from ratings where $folder = 'ratings')
    + (select count(*) from unusable_ratings where $folder = 'ratings')

-- name: record
delete from rejections where delivery_of(row_id) = $delivery;
delete from displaced_rows where delivery_of(displaced_id) = $delivery;
update deliveries set rows_skipped = rows_read, rows_duplicate = 0, rows_rejected = 0, timezone = null,
    is_unresolved = false, copy = null
where delivery_id = $delivery;
delete from grade_changes where answer_id not in (select answer_id from answers);
delete from evaluation_mastery where $folder = 'logs'; -- it shows one student's attempts, which may be the file's
delete from evaluation_predictions where $folder = 'logs';

-- The bytes stay out under this path and, unless a copy keeps their facts, under any.
insert into kept_out
select 'file', sha256(salt || $fingerprint::text || $path::text) from forgetting_salt
union select 'file', sha256(salt || $fingerprint::text) from forgetting_salt where not $has_copies
except from kept_out


-- name: losses
-- One row per version of the file that has left the folder, with rows that were never loaded.
select delivery_id from losses where path = $path and not is_present

-- name: give_up
-- Its rows that were set aside count as skipped from now on.
update deliveries set rows_skipped = rows_skipped + rows_rejected, rows_rejected = 0 where delivery_id = $delivery;
delete from rejections where delivery_of(row_id) = $delivery;
delete from rating_rows where row_id in (
    select row_id from checked_ratings where problem is not null and delivery_of(last_row_id) = $delivery
)
