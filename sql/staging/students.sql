-- name: at_work
from students_at_work order by student_id

-- name: is_matched
select 2 * count(*) filter (student_id in (select student_id from roster)) >= count(*) from students_at_work

-- name: compare
-- One row per staged roster row, and one more for each of its further columns.
create or replace temp table merged_students as
select *, if(
    attribute is null, row_id > min(row_id) over (partition by student_id, class_id, school_id, teacher_id, attribute), null
) as is_duplicate
from staged_students;

insert into duplicate_counts from duplicates_in('merged_students', $first);

create or replace temp table named_students as
select
    row_id, student_id, school_id,
    words_of(coalesce(student_name, concat_ws(' ', first_name, last_name))) as words
from staged_students
where attribute is null;

-- One row per roster row that gives an id to a second person. In one school, a later file may change part of a name.
insert into clashes
select
    own.row_id, min(other.row_id),
    'this student_id is given to two students with different names; give each an id of their own, '
        || 'such as north-1001, in every file'
from named_students as own
inner join named_students as other on own.student_id = other.student_id and other.row_id < own.row_id
where not list_has_all(own.words, other.words) and not list_has_all(other.words, own.words) and (
    own.school_id <> other.school_id or delivery_of(own.row_id) = delivery_of(other.row_id)
    or not list_has_any(own.words, other.words)
)
group by own.row_id;

-- One row per roster row that gives an id to a second school, with no name to go by. A few students move, but schools
-- that have half their ids in common each number their own.
insert into clashes
with members as (
    select
        student_id, lower(school_id) as school_id, min(row_id) as row_id, max(len(words)) > 0 as has_name,
        count(*) over (partition by lower(school_id)) as school_size
    from named_students
    where school_id is not null
    group by student_id, lower(school_id)
)

select
    own.row_id, other.row_id,
    'two schools have this student_id, and many others, in common; give each student an id of their own, '
        || 'such as north-1001, in every file or, if it is one student, add a student_name column'
from members as own
inner join members as other on own.student_id = other.student_id and other.row_id < own.row_id
where not (own.has_name and other.has_name) and regexp_matches(own.student_id, '\d')
qualify 2 * count(*) over (partition by least(own.school_id, other.school_id), greatest(own.school_id, other.school_id))
    >= least(own.school_size, other.school_size);

insert into shared_student_ids select distinct student_id, row_id from staged_students semi join clashes using (row_id);

-- One row per roster row that another file has with other zeros in the id, unless their names tell them apart.
insert into clashes
select
    own.row_id, min(other.row_id),
    'another roster has this student with other zeros in their id, as when a spreadsheet saves 007 as 7 or 7.0; '
        || 'export the ids as text or, if they are two students, list both in one file'
from named_students as own
inner join named_students as other
    on as_number(own.student_id) = as_number(other.student_id) and own.student_id <> other.student_id
    and delivery_of(other.row_id) < delivery_of(own.row_id)
where (list_has_all(own.words, other.words) or list_has_all(other.words, own.words))
    and (delivery_of(own.row_id), other.student_id) not in (select delivery_of(row_id), student_id from named_students)
    and (delivery_of(other.row_id), own.student_id) not in (select delivery_of(row_id), student_id from named_students)
group by own.row_id

-- name: store
-- While a file stands set aside, the students that no other file has are kept.
delete from roster where not $has_set_aside or student_id in (select student_id from staged_students);
delete from roster_subgroups where not $has_set_aside or student_id in (select student_id from staged_students);

-- One row per student, school and class, with the latest name given for the student. A row that
-- leaves out the school or the class yields to one that names it.
insert into roster by name
with roster_rows as (
    select * replace (coalesce(student_name, nullif(concat_ws(' ', first_name, last_name), '')) as student_name)
    from merged_students
    where attribute is null
),

names as (
    select student_id, arg_max(student_name, row_id) as student_name from roster_rows group by student_id
)

select distinct student_id, class_id, school_id, names.student_name
from roster_rows
join names using (student_id)
qualify (school_id is not null or count(school_id) over (partition by student_id, class_id) = 0)
    and (class_id is not null or count(class_id) over (partition by student_id, school_id) = 0)
    and (coalesce(class_id, school_id) is not null
        or count(coalesce(class_id, school_id)) over (partition by student_id) = 0)
order by all;

delete from class_teachers where not $has_set_aside or class_id in (select class_id from staged_students);

-- One row per class and teacher, with the latest subject given for the class.
insert into class_teachers
select distinct
    coalesce(staged.school_id, roster.school_id) as school, staged.class_id, teacher_id,
    arg_max(subject, row_id) over (partition by school, staged.class_id)
from staged_students as staged
inner join roster using (student_id, class_id)
qualify teacher_id is not null or count(teacher_id) over (partition by school, staged.class_id) = 0
order by all;

-- One row per student and further column of the roster, with the latest value given.
insert into roster_subgroups by name
select student_id, attribute, arg_max(value, row_id) as value
from merged_students
where attribute is not null
group by all
order by all;
