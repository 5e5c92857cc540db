-- Clashes between students' ids. The staged table is logs or answers.

-- name: has_padded_students
select exists (from logged_attempts where is_padded(student_id)) or exists (from answers where is_padded(student_id))

-- name: stripped_zeros
-- One row per new id that is a known one but for zeros, as when a spreadsheet has saved 007 as 7 or 7.0. They are
-- two students if one file or the roster has both. A spreadsheet leaves no id of a file with its zeros.
with staged as (
    select delivery_of(row_id) as delivery_id, student_id, min(row_id) as row_id
    from query_table($staged)
    group by all
),

known as (
    select student_id, min(row_id) as row_id, as_number(student_id) as digits
    from (
        select student_id, min(attempt_id) as row_id from logged_attempts group by all
        union all
        select student_id, row_id from answers
        union all
        select student_id, row_id from staged
    )
    group by student_id
    having digits is not null
),

twins as (
    select own.*, other.student_id as other_id, other.row_id as earlier_row_id, delivery_of(own.row_id) as delivery_id
    from known as own
    inner join known as other on own.digits = other.digits and delivery_of(other.row_id) < delivery_of(own.row_id)
    where delivery_of(own.row_id) >= $first
)

select
    row_id, earlier_row_id,
    'this student came before with other zeros in their id, as when a spreadsheet saves 007 as 7 or 7.0, and would '
        || 'count twice; export the ids as text or, if they are two students, list both in the roster' as reason
from twins
where (delivery_id, other_id) not in (select delivery_id, student_id from staged where student_id is not null)
    and not (student_id in (select student_id from roster) and other_id in (select student_id from roster))
    and (student_id like '0%' or delivery_id not in (select delivery_id from staged where student_id similar to '0\d+'))

-- name: has_padded_items
select exists (from attempts_near($first_time, $last_time) where is_padded(item_id))

-- name: stripped_item_zeros
-- One row per staged attempt that another file has too, but for the zeros of its item's id.
with log_rows as not materialized (
    select row_id, student_id, item_id, answered_at, position from staged_logs
    union all
    select attempt_id, student_id, item_id, answered_at, position from attempts_near($first_time, $last_time)
),

twins as materialized (
    select item_id, as_number(item_id) as digits
    from (select distinct item_id from log_rows)
    where digits is not null
    qualify count(*) over (partition by digits) > 1
),

known as (
    from log_rows inner join twins using (item_id)
),

staged as (
    from staged_logs inner join twins using (item_id)
)

select
    own.row_id, other.row_id as earlier_row_id,
    'this attempt came before with other zeros in its item_id, as when a spreadsheet saves 007 as 7 or 7.0, and would '
        || 'count twice; export the ids as text' as reason
from staged as own
inner join known as other
    on own.student_id = other.student_id and own.digits = other.digits and own.item_id <> other.item_id
    and own.answered_at is not distinct from other.answered_at and own.position is not distinct from other.position
where delivery_of(other.row_id) < delivery_of(own.row_id)
    and (delivery_of(own.row_id), other.item_id) not in (select delivery_of(row_id), item_id from staged)

-- name: shared_in_roster
-- One row per staged file that has an id which the roster gives to two students.
select
    min(staged.row_id) as row_id,
    arg_min(shared_student_ids.row_id, staged.row_id) as earlier_row_id,
    'the roster gives this student_id to two students, whose work would be merged; '
        || 'give each an id of their own, such as north-1001, in every file' as reason
from query_table($staged) as staged
inner join shared_student_ids using (student_id)
group by delivery_of(staged.row_id)

-- name: schools
-- One row per student whom a staged log newly names in a second school, unless the roster names them in both. They
-- may have moved if their days at the one all come before those at the other.
with staged as (
    select student_id, school_id, row_id, answered_at as first_at, answered_at as last_at
    from staged_logs
    where school_id is not null
),

stays as (
    select
        student_id, lower(school_id) as school_id,
        min(row_id) as row_id, max(row_id) as last_row_id, min(first_at)::date as first_day, max(last_at)::date as last_day
    from (from staged union all from logged_schools semi join staged using (student_id))
    group by all
),

listed as (
    select student_id, lower(school_id) as school_id from roster
    where school_id is not null and student_name is not null
)

select
    greatest(own.last_row_id, other.last_row_id) as row_id,
    if(own.last_row_id > other.last_row_id, other.row_id, own.row_id) as earlier_row_id,
    own.row_id as first_row_id,
    coalesce(own.first_day > other.last_day or own.last_day < other.first_day, false) as may_have_moved
from stays as own
inner join stays as other on own.student_id = other.student_id and other.row_id < own.row_id
where not ((own.student_id, own.school_id) in (select * from listed)
    and (other.student_id, other.school_id) in (select * from listed))

-- name: shared_by_schools
select
    row_id, earlier_row_id,
    'this student_id is at work in two schools at once, so it may be two students; give each an id of their own, '
        || 'such as north-1001, or list the one student by name under both schools in the roster' as reason
from schools
where not may_have_moved

-- name: moves
-- One row per staged file with ids that were in another school before: how many, and the first one's line.
select delivery_of(first_row_id) as delivery_id, count(*) as students,
    line_among('staged_displacements', min(first_row_id)) as line
from schools
where may_have_moved and delivery_of(first_row_id) >= $first
group by all
order by all
