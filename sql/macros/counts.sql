-- What an attempt does to the student's share correct on a concept (CPC, which is 0 while untried).
create or replace macro cpc_change(attempts, correct, is_correct) as
    ((correct + is_correct::integer) / (attempts + 1) - correct / greatest(attempts, 1))::float;

-- The arithmetic that attempt_eases and attempt_counts share, scaled to about ±1 for a network.
-- A student sees the folds but their own, and only students whom the model never saw see the validation fold.
create or replace macro by_others(is_unseen, by_all, by_fit, by_own_fold) as
    coalesce(if(is_unseen, by_all, by_fit - coalesce(by_own_fold, 0)), 0);
create or replace macro outcome_code(is_correct) as coalesce(1 + is_correct::integer, 0);
create or replace macro shrunk(correct, attempts, toward, strength) as
    ((coalesce(correct, 0) + strength * toward) / (coalesce(attempts, 0) + strength))::float;
create or replace macro surprise_of(is_correct, ease) as coalesce(is_correct::integer - ease, 0)::float;
create or replace macro logit(p) as ln(greatest(p, 0.001) / greatest(1 - p, 0.001))::float;
create or replace macro damped(n, scale) as (ln(1 + coalesce(n, 0)) / scale)::float;
create or replace macro shrunk_mean(total, attempts) as (2 * total / (attempts + 3))::float;
-- Whole ten-minute periods only: a finer gap would tell how long the present answer took.
create or replace macro rest(since, until) as damped(floor((until - since) / 600), 5);
create or replace macro duration(since, until) as damped(least(coalesce(until - since, 0), 600), 4);
