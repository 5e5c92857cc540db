-- Which students' rows are made, and in what slices.

-- name: total
select coalesce(sum(size), 0)::bigint from evidence_students

-- name: compare
-- Marks the students whose fingerprints differ from those of the publication whose basis is in $file. It has none to
-- offer unless its files still have their $checksum.
create or replace temp table compared_students as
select
    student_id, basis.student_key, basis.size,
    basis.scores is distinct from earlier.scores as has_new_scores,
    basis.standing is distinct from earlier.standing as has_new_standing,
    basis.size is null or earlier.name is not null and earlier.name is distinct from basis.name as is_removed
from basis
full join (from read_parquet($file, hive_partitioning = false) where checksum = $checksum) as earlier using (student_id)

-- name: compare_with_nothing
create or replace temp table compared_students as
select student_id, student_key, size, true as has_new_scores, true as has_new_standing, false as is_removed from basis

-- name: changes
select
    coalesce(sum(size) filter (has_new_scores), 0) / sum(size) as scores,
    coalesce(sum(size) filter (has_new_standing), 0) / sum(size) as standing,
    bool_or(is_removed) as has_removals
from compared_students

-- name: add
-- Cuts the students into slices of like size, in order of id, and numbers those from $first.
insert into sliced_students
select $first + (sum(size) over (order by student_id) - size) * ceil(sum(size) over () / $rows)::bigint // sum(size) over (),
    student_id, student_key
from compared_students
where case $whose when 'scores' then has_new_scores when 'standing' then has_new_standing else size is not null end

-- name: numbers
select distinct slice from sliced_students where slice >= $first order by slice

-- name: sealed_basis
select *, $checksum::text as checksum from basis

-- name: clear
create or replace table sliced_students as from sliced_students limit 0
