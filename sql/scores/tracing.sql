-- name: students_to_score
select student_key as place, student_id, student_code, history, attempts as size
from histories
join students using (student_key)

-- name: discard_stale
delete from attempt_scores where student_code in (select student_code from stale_students)

-- name: discard_all
create or replace table attempt_scores as from attempt_scores limit 0

-- name: set_model
truncate tracing_scored;
insert into tracing_scored values ($id);

-- name: outcomes
-- One row per split, answer and logit, finely rounded: how many attempts there were. A student's
-- first is left out, as in the literature. The order fixes the rounding of the sums made from it.
select
    list_position(['fit', 'validation', 'live'], split) - 1 as split,
    ((step + 0.5) / 16384)::float as logit,
    is_correct::integer as is_correct,
    attempts
from (
    select
        split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned) as split,
        floor(logit * 16384) as step,
        is_correct,
        count(*) as attempts
    from attempt_scores
    join students using (student_code)
    join attempts using (student_key, attempt_number)
    cross join (from tracing_scored join tracing_models using (model_id))
    left join learned_by((select model_id from tracing_scored), 'attempts', 'students', 'items')
        using (student_key, attempt_number)
    where attempt_number > 1
    group by all
)
order by all
