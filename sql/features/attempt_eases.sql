-- One row per chosen attempt: how likely a right answer is, going by other students alone, so that
-- no one's own answers set the ease that they are shown. Each ease is shrunk toward the broader
-- one before it. All but the sequel's and the path's are shared by many attempts, and are worked out once.
with own_folds as not materialized (
    from ease_counts where fold <> $validation_fold
),

tries as materialized (
    select distinct exercise_id, item_code, retry_code, streak_code, fold from attempt_contexts
),

others as materialized (
    select
        context,
        fold,
        by_others(fold = $unseen_fold, all_attempts, fit_attempts, attempts) as attempts,
        by_others(fold = $unseen_fold, all_correct, fit_correct, correct) as correct
    from (select distinct unnest([0, exercise_id, item_code, retry_code, streak_code]) as context, fold from tries)
    join ease_totals using (context)
    left join own_folds using (context, fold)
),

try_eases as (
    select
        exercise_id, streak_code, tries.fold,
        shrunk(everyone.correct, everyone.attempts, 0.6, 5) as overall_ease,
        shrunk(exercise.correct, exercise.attempts, overall_ease, 10) as exercise_ease,
        shrunk(item.correct, item.attempts, exercise_ease, 5) as item_ease,
        shrunk(retry.correct, retry.attempts, item_ease, 10) as retry_ease,
        shrunk(streak.correct, streak.attempts, retry_ease, 20) as streak_ease,
        logit(exercise_ease) as concept_ease,
        logit(item_ease) - concept_ease as item_edge,
        logit(streak_ease) - logit(item_ease) as retry_edge,
        damped(item.attempts, 4) as item_evidence
    from tries
    left join (from others where context = 0) as everyone on everyone.fold = tries.fold
    left join others as exercise on exercise.context = exercise_id and exercise.fold = tries.fold
    left join others as item on item.context = item_code and item.fold = tries.fold
    left join others as retry on retry.context = retry_code and retry.fold = tries.fold
    left join others as streak on streak.context = streak_code and streak.fold = tries.fold
),

sequels as (
    select
        attempt.*,
        by_others(attempt.fold = $unseen_fold, all_attempts, fit_attempts, attempts) as sequel_attempts,
        by_others(attempt.fold = $unseen_fold, all_correct, fit_correct, correct) as sequel_correct
    from attempt_contexts as attempt
    left join ease_totals on ease_totals.context = sequel_code
    left join own_folds on own_folds.context = sequel_code and own_folds.fold = attempt.fold
),

paths as (
    select
        attempt.*,
        by_others(attempt.fold = $unseen_fold, all_attempts, fit_attempts, attempts) as path_attempts,
        by_others(attempt.fold = $unseen_fold, all_correct, fit_correct, correct) as path_correct
    from sequels as attempt
    left join ease_totals on ease_totals.context = path_code
    left join own_folds on own_folds.context = path_code and own_folds.fold = attempt.fold
),

eases as (
    select
        *,
        shrunk(sequel_correct, sequel_attempts, streak_ease, 10) as sequel_ease,
        shrunk(path_correct, path_attempts, sequel_ease, 15) as path_ease
    from paths
    join try_eases using (exercise_id, streak_code, fold)
)

select
    student_key, attempt_number, item_key, is_correct, partial, answered_second, exercise_id,
    item_tries, item_rights, since_last_try, last_try, second_last_try, third_last_try,
    item_ease,
    surprise_of(is_correct, item_ease) as surprise,
    surprise_of(is_correct, path_ease) as residual,
    concept_ease, item_edge, retry_edge, item_evidence,
    logit(sequel_ease) - logit(streak_ease) as sequel_edge,
    logit(path_ease) - logit(sequel_ease) as path_edge,
    damped(sequel_attempts, 4) as sequel_evidence
from eases
