-- One row if every staged log row has a time to the second and the same kind of key: the span of
-- their times in microseconds, widened for seconds that were dropped.
select
    epoch_us(min(answered_at) - interval 1 minute) as first_time,
    epoch_us(max(answered_at) + interval 1 minute) as last_time,
    count(event_id) > 0 as has_events
from staged_logs
having count(answered_at) = count(*) and not bool_or(is_counted) and count(position) = 0 and count(event_id) in (0, count(*))
