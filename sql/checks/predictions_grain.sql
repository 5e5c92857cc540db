-- One row per student and run of 64 attempts, of which predictions holds one twice. Bits take little memory to count.
select student_id
from snapshot.predictions
where in_slice(student_id, $slice)
group by student_id, attempt_number >> 6
having count(*) is distinct from bit_count(bit_or(1::ubigint << (attempt_number & 63)::ubigint)) or student_id is null
