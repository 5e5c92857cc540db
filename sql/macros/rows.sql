-- A row's id holds its delivery and its line.
create or replace macro delivery_of(row_id) as (row_id >> 32)::integer;

create or replace macro line_of(row_id) as
    coalesce((select any_value(true_line) from displaced_rows where displaced_id = row_id), row_id & 4294967295);

-- Of a set of rows, in any order. DuckDB's hash of a row is linear in its last column, so that
-- two changes could cancel; the second hash mixes it.
create or replace macro fingerprint_of(fields) as coalesce(sum(hash(hash(fields))), 0)::text;

-- A fingerprint of a student's attempts, or of their first few.
create or replace macro history_of(attempt_number, attempt_id, item_code, exercise_id, credit, answered_at) as
    sum(hash(hash(attempt_number, attempt_id, item_code, exercise_id, credit, answered_at)))::text;

create or replace macro code_of_student(student_id) as (md5_number_upper(student_id) >> 1)::bigint;

-- A count and its noun, for a sentence: 1 row, 2,000 rows.
create or replace macro counted(amount, noun) as format('{:,} {}{}', amount::bigint, noun, if(amount = 1, '', 's'));

-- Whether a student is in a slice of the publication. The null slice has everyone.
create or replace macro in_slice(student, number) as
    number is null or student in (select student_id from sliced_students where slice = number);
create or replace macro key_in_slice(student, number) as
    number is null or student in (select student_key from sliced_students where slice = number);

-- Since 1970. Every time zone's days begin on one.
create or replace macro quarter_hours(moment) as epoch_us(moment) // 900000000;
