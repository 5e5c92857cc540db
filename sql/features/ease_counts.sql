-- One row per context and fold of the students whom a model learns from; context 0 is all attempts.
-- It adds the chosen students' attempts to those counted so far.
with seen as not materialized (
    from attempt_contexts where fold <> $unseen_fold
),

tries as (
    select
        exercise_id, item_code, retry_code, streak_code, fold,
        count(*)::integer as attempts, count_if(is_correct)::integer as correct
    from seen
    group by all
),

counted as (
    select unnest([0, exercise_id, item_code, retry_code, streak_code]) as context, fold, attempts, correct from tries
    union all
    select sequel_code, fold, 1, is_correct::integer from seen
    union all
    select path_code, fold, 1, is_correct::integer from seen
    union all
    from ease_counts
)

select context, fold, sum(attempts)::integer as attempts, sum(correct)::integer as correct
from counted
group by context, fold
