-- One row per student with an attempt or a marked answer, in order of key. One who has only written comes last, with -1.
-- history changes whenever their evidence does; content leaves out which files brought it.
with written as (
    select student_id, count(*) as marks, bit_xor(hash(hash(marked_answers))) as marked
    from marked_answers group by student_id
)

select
    (row_number() over (order by student_key nulls last, student_id) - 1)::integer as place,
    student_id,
    coalesce(student_code, code_of_student(student_id)) as student_code,
    coalesce(student_key, -1) as student_key,
    coalesce(attempt_concepts, 0) + coalesce(marks, 0) as size,
    concat_ws(' ', history, marked) as history,
    hash(hash(student_id, content, marked)) as content
from students
join histories using (student_key)
full join written using (student_id)
order by place
