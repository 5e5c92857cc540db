-- One row per attempt and concept that the staged logs add to the store, from every slice.
select * from added_attempts
