-- One row per column of the store that names a student or an answer, or numbers a student.
select
    table_name,
    column_name,
    regexp_extract(column_name, '(student_id|answer_id|student_key|student_code)$') as kind
from duckdb_columns()
semi join duckdb_tables() using (table_oid)
where database_name = current_database() and kind <> ''
order by all
