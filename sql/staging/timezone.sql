-- Moves the times that carried no zone to $timezone, as if they had been read in it.
create or replace temp table rezoned as select delivery_id, timezone as zone from deliveries where timezone <> $timezone;

update logged_attempts set answered_at = timezone($timezone, timezone(zone, answered_at))
from rezoned where delivery_of(attempt_id) = delivery_id;
update attempt_rows set answered_at = timezone($timezone, timezone(zone, answered_at))
from rezoned where delivery_of(row_id) = delivery_id;
update answers set answered_at = timezone($timezone, timezone(zone, answered_at))
from rezoned where delivery_of(row_id) = delivery_id;
update answer_rows set answered_at = timezone($timezone, timezone(zone, answered_at))
from rezoned where delivery_of(row_id) = delivery_id;
update withdrawn_attempts set answered_at = timezone($timezone, timezone(zone, answered_at))
from rezoned where delivery_of(attempt_id) = delivery_id;
update deliveries set timezone = $timezone where timezone <> $timezone;
drop table rezoned
