-- An attempt keeps its share of the marks, from 0 to 1, where it kept only whether they were full.
-- A null is an attempt from before this migration that had less than full marks, by how much is not known.
alter table logged_attempts alter is_correct drop not null;
alter table logged_attempts alter is_correct type float using if(is_correct, 1, null);
alter table logged_attempts rename is_correct to credit;

alter table corrected_attempts alter is_correct drop not null;
alter table corrected_attempts alter is_correct type float using if(is_correct, 1, null);
alter table corrected_attempts rename is_correct to credit;

-- One row per log that was read without its credit. Ingest reads it again if it is still there.
-- Of a file and its later copies, only the first counts.
create table logs_to_reread as
select delivery_id from deliveries
where folder = 'logs' and problem is null and rows_read > rows_skipped
qualify rows_read > rows_skipped + rows_duplicate + rows_rejected or delivery_id = min(delivery_id) over (partition by fingerprint);
