-- Attempts by 5,000 students in order of time, each with one concept.
create table timed as
select
    's' || hash(i) % 5000 as student_id,
    (hash(i, 1) % 20000)::integer as item_id,
    'concept ' || item_id % 150 as concept_id,
    (hash(i, 2) % 10 < 7)::integer as correct,
    timestamp '2026-01-05 08:00:00' + to_seconds(i * 7) as answered_at
from range(getvariable('rows')) as rows (i);

-- As many rows with positions for times. Every fifth attempt has two concepts.
create table positions as
select
    's' || attempt // 200 as student_id,
    attempt % 200 + 1 as position,
    (hash(attempt) % 20000)::integer as item_id,
    'concept ' || (item_id + (i % 6 = 1)::integer) % 150 as concept_id,
    (hash(attempt, 2) % 10 < 7)::integer as correct
from (select i, i * 5 // 6 as attempt from range(getvariable('rows')) as rows (i));
