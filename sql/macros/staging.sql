-- The tables that ingest stages are temporary, so a macro is given their names.

-- The line of a row that is staged or stored.
create or replace macro line_among(displacements, id) as
    coalesce((select any_value(true_line) from query_table(displacements) where displaced_id = id), line_of(id));

-- One row per delivery, from the first given, with duplicates. A row of several concepts is one only if none is new.
create or replace macro duplicates_in(merged, first_id) as table
with duplicates as (
    select row_id
    from query_table(merged)
    where row_id in (select row_id from query_table(merged) where is_duplicate and delivery_of(row_id) >= first_id)
    group by row_id
    having bool_and(is_duplicate)
)

select delivery_of(row_id) as delivery_id, count(*) as rows_duplicate from duplicates group by all;

-- One row per staged log row to merge, and per stored row that one could repeat, with its student's slice.
create or replace macro sliced_logs(staged, students, related, slices) as table
select *, if(slices = 1, 0, (hash(student_id) >> 32) % slices::integer)::integer as slice
from (
    select * exclude (school_id, class_id), false as is_stored, false as is_withdrawn
    from query_table(staged)
    where student_id in (from query_table(students))
    union all by name
    select attempt_id as row_id, * exclude (attempt_id), true as is_stored, false as is_counted from query_table(related)
);

-- The stored attempts of a span of microseconds, and those with no time. The two tests stand apart, so that DuckDB
-- skips the row groups of other days.
create or replace macro attempts_near(first_time, last_time) as table
from logged_attempts where answered_at between make_timestamptz(first_time::bigint) and make_timestamptz(last_time::bigint)
union all
from logged_attempts where answered_at is null;

-- The rows that attempt_rows leaves out for some attempts: those of the delivery that brought an unchanged one.
create or replace macro first_rows_of(attempts) as table
select attempt_id, attempt_id as row_id, concept_id, credit, answered_at, position, true as has_mark, false as is_withdrawal
from logged_attempts
where attempt_id in (select attempt_id from query_table(attempts))
    and attempt_id not in (select attempt_id from attempt_rows where delivery_of(row_id) = delivery_of(attempt_id));

-- One row per word_of and attempt, and concept that the attempt has: the latest word among some of attempt_rows.
create or replace macro latest_words(said) as table
with marks as (
    select
        word_of, attempt_id,
        arg_max((credit, answered_at, position, has_mark and is_withdrawal)::struct(
            credit float, answered_at timestamptz, position double, is_withdrawn boolean
        ), if(has_mark, row_id, row_id - (1::bigint << 62))) as mark
    from query_table(said)
    group by all
),

concepts as (
    select word_of, attempt_id, concept_id
    from query_table(said)
    where concept_id is not null
    group by all
    having not arg_max(is_withdrawal, row_id)
)

select word_of, attempt_id, concept_id, mark.* from marks left join concepts using (word_of, attempt_id);

-- What is left of an id made of digits once a spreadsheet has taken it for a number. Null for any other id.
create or replace macro as_number(id) as nullif(regexp_extract(id, '^0*(\d+)(\.0+)?$', 1), '');

-- Whether an id could be another one with zeros added. This only spares the search for such pairs.
create or replace macro is_padded(id) as starts_with(id, '0') and id <> '0' or ends_with(id, '.0');

-- Whether an event id is that of a gradebook's cell, or of a form's submission.
create or replace macro is_in_gradebook(event_id) as coalesce(starts_with(event_id, 'sheet-'), false);
create or replace macro is_in_form(event_id) as coalesce(starts_with(event_id, 'form-'), false);

-- The two parts of an item such as "quiz1 / Q2".
create or replace macro quiz_of(item_id) as split_part(item_id, ' / ', 1);
create or replace macro question_of(item_id) as substr(item_id, strpos(item_id, ' / ') + 3);

-- The words of a name, in no order, so that "Le, Ann" is "Ann Le".
create or replace macro words_of(name) as regexp_extract_all(lower(strip_accents(name)), '[\pL\pN\pM]+');

-- The rows of logged_classes that staged logs give.
create or replace macro classes_in(staged) as table
select student_id, school_id, class_id, concept_id, if(concept_id is null, item_id, null) as item_id, min(row_id) as row_id
from query_table(staged)
where class_id is not null
group by 1, 2, 3, 4, 5, delivery_of(row_id);

-- One row per student who has an attempt or an answer.
create or replace view students_at_work as
select student_id from logged_attempts
union
select student_id from answers where student_id is not null;
