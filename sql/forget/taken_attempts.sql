-- One row per concept of each attempt that $delivery brought or corrected.
select * from logged_attempts
where delivery_of(attempt_id) = $delivery
    or attempt_id in (select attempt_id from corrected_attempts where delivery_of(row_id) = $delivery)
