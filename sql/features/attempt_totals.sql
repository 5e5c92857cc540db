-- One row: what a tracing model trained now would be trained on.
select
    coalesce(sum(attempts), 0)::bigint as attempts,
    max(last_attempt_id) as last_attempt_id,
    printf('%016x', coalesce(bit_xor(hash(hash(student_id, content))), 0)) as fingerprint
from histories
join students using (student_key)
