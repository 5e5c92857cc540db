-- name: compare
-- One row per staged roster row, and one more for each of its further columns.
create or replace temp table merged_students as
select *, if(attribute is null, row_id > min(row_id) over (partition by student_id, class_id, school_id, attribute), null)
    as is_duplicate
from staged_students;

insert into duplicate_counts from duplicates_in('merged_students', $first);

-- One row per roster row that gives an id to a second person. In one school, a later file may change part of a name.
insert into clashes
with named as (
    select
        row_id, student_id, school_id,
        words_of(coalesce(student_name, concat_ws(' ', first_name, last_name))) as words
    from staged_students
    where attribute is null
)

select
    own.row_id, min(other.row_id),
    'this student_id is given to two students with different names; give each an id of their own, '
        || 'such as north-1001, in every file'
from named as own
inner join named as other on own.student_id = other.student_id and other.row_id < own.row_id
where not list_has_all(own.words, other.words) and not list_has_all(other.words, own.words) and (
    own.school_id <> other.school_id or delivery_of(own.row_id) = delivery_of(other.row_id)
    or not list_has_any(own.words, other.words)
)
group by own.row_id;

insert into shared_student_ids select distinct student_id, row_id from staged_students semi join clashes using (row_id)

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

-- One row per student and further column of the roster, with the latest value given.
insert into roster_subgroups by name
select student_id, attribute, arg_max(value, row_id) as value
from merged_students
where attribute is not null
group by all
order by all;
