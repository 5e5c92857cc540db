-- One row per student whose predictions are more or fewer than the attempts that were read.
-- Distinct attempts are counted as bits, 64 neighbouring ids to a row, which spares a table as long as the log.
with blocks as (
    select student_id, bit_or(1::ubigint << (attempt_id & 63)::ubigint) as bits
    from logged_attempts
    group by student_id, attempt_id >> 6
),

logged as (
    select student_id, sum(bit_count(bits)) as attempts from blocks group by student_id
),

predicted as (
    select student_id, count(*) as predictions from snapshot.predictions group by student_id
)

select student_id, attempts, predictions
from logged
full join predicted using (student_id)
where attempts is distinct from predictions
