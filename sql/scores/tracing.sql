-- name: students_to_score
select student_key as place, student_id, student_code, history, attempts as size
from histories
join students using (student_key)

-- name: grown_students
-- One row per student whose scored attempts still begin their history. Those scores stand, as each depends on earlier
-- attempts alone, and made again they would differ in their rounding.
with scored as (
    select student_code, history, max(attempt_number) as kept_attempts
    from attempt_scores
    join (from stale_students where has_same_scorer) using (student_code)
    group by all
)

select student_key, student_code, kept_attempts
from attempts
join (from scored join students using (student_code)) using (student_key)
join items using (item_key)
where attempt_number <= kept_attempts
group by student_key, student_code, kept_attempts, history
having history_of(attempt_number, attempt_id, item_code, exercise_id, credit, answered_at) = history

-- name: kept
select student_key, kept_attempts from grown_students

-- name: discard_stale
delete from attempt_scores
where student_code in (select student_code from stale_students anti join grown_students using (student_code))

-- name: discard_all
create or replace table attempt_scores as from attempt_scores limit 0

-- name: set_model
truncate tracing_scored;
insert into tracing_scored values ($id);

-- name: tracing_outcomes
-- Counts every scored attempt or, if $adds, adds those just scored. A student's first is left out, as in the literature.
with counted as (
    select student_key, student_code, is_held_out, if($adds, coalesce(kept_attempts, 1), 1) as counted_attempts
    from students
    left join grown_students using (student_key, student_code)
    where not $adds or student_code in (select student_code from unscored_students)
)

select split, step, is_correct, sum(attempts)::bigint as attempts
from (
    select
        list_position(
            ['fit', 'validation', 'live'], split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned)
        ) - 1 as split,
        floor(logit * 16384) as step,
        is_correct,
        1 as attempts
    from attempt_scores
    join counted using (student_code)
    join attempts using (student_key, attempt_number)
    cross join (from tracing_scored join tracing_models using (model_id))
    left join learned_by((select model_id from tracing_scored), 'attempts', 'counted', 'items')
        using (student_key, attempt_number)
    where attempt_number > counted_attempts
    union all
    from tracing_outcomes where $adds
)
group by all

-- name: outcomes
-- The order fixes the rounding of the sums that are made from it.
select split, ((step + 0.5) / 16384)::float as logit, is_correct::integer as is_correct, attempts
from tracing_outcomes
order by all
