-- Brings a published $table up to date with fresh_rows, which has all the rows of a slice of students.

-- name: begin
create temp table replaced_students (student_id text);
create temp table added_rows as from query_table($table) limit 0;

-- name: compare
-- A student whose old rows all stand is only added to. Any other has their rows replaced.
create or replace temp table old_rows as
select student_id, hash(hash(*columns(*))) as fingerprint from query_table($table) where in_slice(student_id, $slice);

create or replace temp table fresh_fingerprints as
select rowid as place, student_id, hash(hash(*columns(*))) as fingerprint from fresh_rows;

insert into replaced_students select distinct student_id from old_rows anti join fresh_fingerprints using (fingerprint);

insert into added_rows
from fresh_rows
where rowid in (
    select place from fresh_fingerprints
    anti join (from old_rows anti join replaced_students using (student_id)) using (fingerprint)
)
order by rowid;

-- name: replaced_rows
-- The places of those students' rows in a Parquet $file, in order.
select file_row_number
from read_parquet($file, file_row_number = true, hive_partitioning = false)
semi join replaced_students using (student_id)
order by all

-- name: kept_rows
-- The rows of the $file that stay, from $first to before $next. The added rows follow those of its end.
select * exclude (file_row_number, is_added)
from (
    select * exclude (file_row_number), false as is_added, file_row_number
    from read_parquet($file, file_row_number = true, hive_partitioning = false)
    anti join replaced_students using (student_id)
    where file_row_number >= $first and file_row_number < $next
    union all
    select *, true, rowid from added_rows where $is_end
)
order by is_added, file_row_number

-- name: tables
select table_name from duckdb_tables() where database_name = 'snapshot'
