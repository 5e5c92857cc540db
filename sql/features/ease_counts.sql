-- One row per context and fold of the students whom a model learns from; context 0 is all attempts.
-- It adds the chosen students' attempts to those counted so far.
with counted as (
    select unnest([0, exercise_id, item_code, retry_code, sequel_code]) as context, fold, 1 as attempts, is_correct::integer as correct
    from attempt_contexts
    where fold <> $unseen_fold
    union all
    from ease_counts
)

select context, fold, sum(attempts)::integer as attempts, sum(correct)::integer as correct
from counted
group by context, fold
