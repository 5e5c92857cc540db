-- name: deliveries
from logs_to_reread order by delivery_id

-- name: restore
-- One row per stored attempt and row that gives its credit, among the logs that are read again.
-- An attempt that a file now gone has corrected since is left as it is.
create temp table reread_credits as
with stored as (
    select attempt_id, min(row_id) as stored_id from merged_logs where is_stored group by attempt_id
),

versions as (
    select distinct stored_id as attempt_id, row_id, credit, answered_at, position
    from merged_logs
    join stored using (attempt_id)
    where not is_stored
)

select *, lead(row_id) over attempt as next_row_id, lead(credit) over attempt as next_credit
from versions
left join (select attempt_id, max(row_id) as corrected_by from corrected_attempts group by all) using (attempt_id)
window attempt as (partition by attempt_id order by row_id)
qualify max(row_id) over (partition by attempt_id) >= coalesce(corrected_by, 0);

-- One row per question left blank in a Moodle report that is read again. Its first reading skipped them.
create temp table reread_blanks as
select row_id as attempt_id, student_id, item_id, concept_id, credit, answered_at, position, event_id
from merged_logs
where starts_with(event_id, 'moodle-')
qualify row_number() over (partition by event_id order by row_id) = 1
    and not bool_or(is_stored) over (partition by event_id);

update logged_attempts set credit = reread.credit
from reread_credits as reread where logged_attempts.attempt_id = reread.attempt_id and next_row_id is null;
update corrected_attempts as corrected set credit = reread.credit
from reread_credits as reread
where corrected.attempt_id = reread.attempt_id and corrected.row_id = next_row_id and corrected.credit is null;
insert into corrected_attempts
select attempt_id, next_row_id, credit, answered_at, position
from reread_credits where credit <> next_credit and greatest(credit, next_credit) < 1;
insert into logged_attempts by name from reread_blanks;
update deliveries set rows_skipped = greatest(0, rows_skipped - blanks)
from (select delivery_of(attempt_id) as id, count(*) as blanks from reread_blanks group by id) where delivery_id = id;
drop table reread_credits;
drop table reread_blanks

-- name: end
truncate logs_to_reread
