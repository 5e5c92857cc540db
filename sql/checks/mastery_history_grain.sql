-- One row per student, concept and run of 64 opportunities, of which mastery_history holds one twice.
select student_id, concept_id
from snapshot.mastery_history
where in_slice(student_id, $slice)
group by student_id, concept_id, opportunity >> 6
having count(*) is distinct from bit_count(bit_or(1::ubigint << (opportunity & 63)::ubigint))
    or student_id is null or concept_id is null
