-- What the windows of a tracing model refer to, and the upkeep of their temporary tables.

-- name: totals
from attempt_totals

-- name: concepts
select traced_as from concepts order by concept_key

-- name: items
select item_id as id, is_common from items order by item_key

-- name: exercises
select exercise_id as id, list_sort(list(concept_key)) as concepts from exercises group by exercise_id order by concepts

-- name: split
select
    last_attempt_id, has_validation,
    (select list(student_hash order by student_hash) from learned_students where model_id = $id) as learned_codes
from tracing_models where model_id = $id

-- name: begin_choice
create or replace temp table chosen_students (student_key integer, fold integer)

-- name: begin_basis
-- A fingerprint of what window_rows was made from.
create temp table if not exists window_basis (basis text)

-- name: basis
from window_basis

-- name: set_basis
create or replace temp table window_basis as select $basis::text as basis

-- name: window_rows
from window_rows

-- name: begin_ease
create or replace temp table ease_counts (context bigint, fold integer, attempts integer, correct integer)

-- name: ease
from ease_counts order by context, fold

-- name: ease_rows
select count(*) from ease_counts

-- name: drop_single_paths
-- Most paths are met once. They tell little, and would double the size of the ease.
create or replace temp table ease_counts as
from ease_counts
anti join (select context from ease_counts where context < 0 group by context having sum(attempts) = 1) using (context)

-- name: drop_rare_contexts
-- Keeps ease_counts to $ease_rows, without the contexts met least often.
delete from ease_counts where context in (
    select context
    from ease_counts
    group by context
    qualify sum(count(*)) over (order by sum(attempts) desc, context rows unbounded preceding) > $ease_rows
)

-- name: students
-- One row per student, by key, with the size of their windows. Each window's opening has a row for
-- each earlier exercise and outcome, and those rows take about an eighth of the memory of a step's.
select
    is_held_out, lot, first_attempt_id, student_code as code,
    attempt_concepts
        + (attempts - 1) // $window_steps * least(attempt_concepts // 2, 2 * (select count(*) from exercises)) // 8 as size
from students
join histories using (student_key)
order by student_key
