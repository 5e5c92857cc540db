-- One row per staged answer, and per stored answer with the same id. The latest row stands.
with versions as (
    select * from answers where answer_id in (select answer_id from staged_answers)
    union all by name
    select * replace (coalesce(text, '') as text) from staged_answers
)

select
    *,
    (text, student_id, answered_at) is not distinct from lag((text, student_id, answered_at)) over answer as is_duplicate
from versions
window answer as (partition by answer_id order by row_id)
