-- One row per staged student whose attempts, stored or staged, have keys of several kinds, and kind:
-- the first row with a time (1), else with an event id (2), else with a position alone (3). A gradebook's cells repeat
-- no other kind of row, so they need no date.
with log_rows as (
    select student_id, row_id, answered_at, event_id from staged_logs semi join merging_students using (student_id)
    union all
    select student_id, attempt_id, answered_at, event_id from logged_attempts semi join merging_students using (student_id)
),

students as (
    select
        student_id,
        [
            min(row_id) filter (answered_at is not null),
            min(row_id) filter (answered_at is null and event_id is not null),
            min(row_id) filter (answered_at is null and event_id is null)
        ] as first_rows
    from log_rows
    where not is_in_gradebook(event_id)
    group by student_id
)

select student_id, key_kind, first_rows[key_kind] as row_id
from students, (values (1), (2), (3)) as kinds (key_kind)
where list_count(first_rows) > 1 and row_id is not null
