-- What a new version of a log takes back of its earlier ones. A row that merely leaves the file takes nothing back.

-- name: edited_files
-- One row per staged file that repeats at least half of its previous version, and so is no new export in its place.
select delivery_id
from repeated_rows
inner join staged_files using (delivery_id)
group by delivery_id, previous_rows
having 2 * count(distinct row_id) >= previous_rows

-- name: departed_attempts
-- One row per attempt that has left a file, where a new row has its time, position and event id.
with candidates as (
    select distinct attempt_id, student_id, item_id, credit, answered_at, position, event_id
    from attempts_near($first_time, $last_time)
    where hash(answered_at, position, event_id) in (
        select hash(answered_at, position, event_id)
        from (from staged_logs anti join repeated_rows using (row_id) union all from blank_logs)
    )
),

said as (
    select attempt_id, attempt_id as row_id from candidates
    union all
    select attempt_id, row_id from attempt_rows semi join candidates using (attempt_id)
)

select delivery_id, candidates.*, line_of(max(row_id)) as line
from candidates
inner join said using (attempt_id)
inner join earlier_versions on earlier_id = delivery_of(row_id)
anti join repeated_rows using (delivery_id, attempt_id)
group by all

-- name: withdraw_attempts
-- One row per departed attempt and the row that takes its place: its own with no mark, or one that differs only in
-- the student or the item. Two rows are in one place if they are on one line, alone in their second, or alone with
-- their mark on their day. A blank in a second download counts only if that is an edit, and not a colleague's half.
create or replace temp table replacements as
with departed as (
    select *, hash(delivery_id, answered_at, position, event_id) as moment from departed_attempts
),

arrived as (
    select *, line_among('staged_displacements', row_id) as line
    from (
        select *, delivery_of(row_id) as delivery_id, hash(delivery_id, answered_at, position, event_id) as moment
        from (from staged_logs anti join repeated_rows using (row_id) union all from blank_logs)
    )
    where moment in (select moment from departed)
),

on_one_line as (
    select delivery_id, attempt_id, row_id, departed.student_id = arrived.student_id as is_same_student, false as is_exact
    from departed
    inner join arrived using (delivery_id, moment, credit, line)
    where (departed.student_id = arrived.student_id) <> (departed.item_id = arrived.item_id)
        and not is_in_gradebook(departed.event_id)
),

kinds as (
    from (values (true), (false)) as sides (is_same_student), (values (true), (false)) as strictness (is_exact)
),

alone as (
    select delivery_id, attempt_id, row_id, is_same_student, is_exact
    from (
        select delivery_id, moment, kinds.*, if(is_same_student, student_id, item_id) as shared,
            if(is_exact, null, credit) as mark, min(attempt_id) as attempt_id, min(credit) as least_credit
        from departed, kinds
        where not is_in_gradebook(event_id)
        group by all
        having count(*) = 1
    )
    inner join (
        select delivery_id, moment, kinds.*, if(is_same_student, student_id, item_id) as shared,
            if(is_exact, null, credit) as mark, min(row_id) as row_id, min(credit) as least_credit
        from arrived, kinds
        where credit is not null and not (is_counted and is_exact) and (answered_at is not null or event_id is not null)
        group by all
        having count(distinct (student_id, item_id)) = 1
    ) using (delivery_id, moment, is_same_student, is_exact, shared, least_credit)
),

-- In a gradebook or form, a whole column may get another heading, or a whole row another student.
cells as (
    select
        delivery_id, is_same_student, is_new, id, moment, credit, if(is_same_student, item_id, student_id) as name,
        if(is_same_student, student_id, item_id) as crossing, quiz_of(item_id) as quiz
    from (
        select delivery_id, false as is_new, attempt_id as id, moment, credit, student_id, item_id, event_id from departed
        union all
        select delivery_id, true, row_id, moment, credit, student_id, item_id, event_id from arrived
    ), (values (true), (false)) as sides (is_same_student)
    where credit is not null and (is_in_gradebook(event_id) or is_in_form(event_id) and is_same_student)
),

series as (
    select
        *,
        row_number() over (partition by delivery_id, is_same_student, is_new order by first_id) as place,
        row_number() over (partition by delivery_id, is_same_student, is_new, marks order by first_id) as place_among_equals
    from (
        select
            delivery_id, is_same_student, is_new, name, min(id) as first_id, count(distinct id) as size,
            bit_xor(distinct hash(quiz, crossing, moment, credit)) as marks
        from cells
        group by all
    )
),

-- It is the same series if it has the same marks, or has its place and nearly all of them.
namesakes as (
    select delivery_id, is_same_student, old.name, new.name as new_name, old.size, true as is_equal
    from (from series where not is_new) as old
    inner join (from series where is_new) as new using (delivery_id, is_same_student, marks, place_among_equals)
    union all
    select delivery_id, is_same_student, old.name, new.name, old.size, false
    from (from series where not is_new) as old
    inner join (from series where is_new) as new using (delivery_id, is_same_student, place)
    where old.marks <> new.marks
),

renamed as (
    select distinct old.delivery_id, old.id as attempt_id, new.id as row_id, old.is_same_student, true as is_exact
    from namesakes
    inner join (from cells where not is_new) as old using (delivery_id, is_same_student, name)
    inner join (from cells where is_new) as new
        on (new.delivery_id, new.is_same_student, new.name) = (old.delivery_id, old.is_same_student, new_name)
        and (new.quiz, new.crossing, new.moment) = (old.quiz, old.crossing, old.moment)
    window pair as (partition by old.delivery_id, old.is_same_student, old.name, new_name)
    qualify is_equal or count_if(old.credit = new.credit) over pair >= 0.9 * size
        and count_if(old.credit = new.credit and old.credit < 1) over pair >= 3
),

pairs as (
    from (from on_one_line union all from alone union all from renamed)
    qualify row_number() over (partition by delivery_id, attempt_id order by is_exact desc, row_id) = 1
),

-- Where little else is left of the file, equal rows may be another class's. Exact times, or a whole file of equal
-- marks by the same students, are no chance.
shares as (
    select
        delivery_id,
        coalesce(any_value(repeats), 0) + count(*) as explained,
        is_in_place and 2 * explained >= previous_rows as is_rewritten,
        is_in_place and explained >= greatest(previous_rows, 5) as is_renamed
    from pairs
    inner join staged_files using (delivery_id)
    left join (select delivery_id, count(distinct row_id) as repeats from repeated_rows group by all) using (delivery_id)
    group by delivery_id, is_in_place, previous_rows
)

select delivery_id, attempt_id, row_id
from pairs
inner join shares using (delivery_id)
where delivery_id in (from edited_files) or is_exact and is_rewritten or is_same_student and is_renamed
union all
select delivery_id, attempt_id, min(row_id)
from departed
inner join arrived using (delivery_id, moment, student_id, item_id)
inner join staged_files using (delivery_id)
where arrived.credit is null and (is_in_place or delivery_id in (from edited_files))
group by all;

insert into new_rows
select attempt_id, row_id, null, null, answered_at, position, true, true
from replacements
inner join departed_attempts using (delivery_id, attempt_id);

insert into changed_attempts
select attempt_id, student_id, item_id, event_id from departed_attempts semi join replacements using (attempt_id);

delete from clashes where earlier_row_id in (select attempt_id from replacements)

-- name: withdraw_concepts
-- An edit that gives an attempt a new concept takes back those that it no longer gives.
create or replace temp table withdrawn_concepts as
select said_before.*, row_id
from said_before
inner join (
    select delivery_id, attempt_id, max(row_id) as row_id
    from repeated_rows
    where has_new_concept and delivery_id in (from edited_files)
    group by all
) using (delivery_id, attempt_id)
anti join repeated_rows using (delivery_id, attempt_id, concept_id)
where concept_id is not null;

insert into new_rows
select attempt_id, row_id, concept_id, credit, answered_at, position, false, true from withdrawn_concepts;

insert into changed_attempts
select attempt_id, student_id, item_id, event_id from related_logs semi join withdrawn_concepts using (attempt_id)
