-- previous.mastery: what mastery_changes compares with.

-- name: attach
attach ':memory:' as previous;
create table previous.nothing (
    student_id text, concept_id text, mastery double, level text, attempts integer, marked_answers integer,
    mean_credit double, faded_by double, as_of date, last_answered_at timestamptz, model_id integer
);

-- name: detach
detach previous

-- name: is_forgetting
select exists (from unfinished_forgets)

-- name: view
create or replace view previous.mastery as
select
    student_id::text as student_id, concept_id::text as concept_id, mastery::double as mastery, level::text as level,
    attempts::integer as attempts, marked_answers::integer as marked_answers, mean_credit::double as mean_credit,
    faded_by::double as faded_by, as_of::date as as_of,
    last_answered_at::timestamptz as last_answered_at, model_id::integer as model_id
from previous.file;

-- Every value is read once, so that damage shows here and not in a mart.
select bit_xor(hash(*columns(*))) from previous.mastery;

-- name: view_nothing
create or replace view previous.mastery as from previous.nothing
