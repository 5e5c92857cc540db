-- name: begin
use memory;
create table pairs (place bigint, student_id text, item_id text, concept_id text)

-- name: chances
-- One row per pair, in the order asked. The publication is attached as tracebook.
select
    student_id, item_id, string_agg(concept_id, ', ' order by concept_id) as concept_id, round(avg(chance), 6) as p_correct,
    case
        when not bool_or(has_worked) then 'unknown student'
        when count(concept_id) + count(difficulty) = 0 then 'unknown item'
        when bool_or(has_tried) then 'work on the concept'
        else 'other work'
    end as basis
from chances_of(
    'pairs', 'tracebook.mastery', 'tracebook.student_abilities', 'tracebook.concept_parameters', 'tracebook.item_parameters'
)
group by place, student_id, item_id
order by place
