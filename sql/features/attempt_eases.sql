-- One row per chosen attempt: how likely a right answer is, going by other students alone. Each ease is
-- shrunk toward the broader one before it.
--
-- No one's own answers set the ease that they are shown: a student sees the folds but their own,
-- and only students whom the model never saw see the validation fold.
with totals as (
    select
        context,
        sum(attempts)::float as attempts,
        sum(correct)::float as correct,
        coalesce(sum(attempts) filter (fold <> $validation_fold), 0)::float as fit_attempts,
        coalesce(sum(correct) filter (fold <> $validation_fold), 0)::float as fit_correct
    from ease_counts
    group by context
),

asked as (
    select distinct unnest([0, exercise_id, item_code, retry_code, sequel_code]) as context, fold from attempt_contexts
),

others as materialized (
    select
        context,
        fold,
        if(fold = $unseen_fold, totals.attempts, fit_attempts - coalesce(own.attempts, 0)) as attempts,
        if(fold = $unseen_fold, totals.correct, fit_correct - coalesce(own.correct, 0)) as correct
    from asked
    join totals using (context)
    left join (from ease_counts where fold <> $validation_fold) as own using (context, fold)
)

select
    student_key, attempt_number, item_key, is_correct, answered_at, exercise_id,
    shrunk(everyone.correct, everyone.attempts, 0.6, 5) as overall_ease,
    shrunk(exercise.correct, exercise.attempts, overall_ease, 10) as exercise_ease,
    shrunk(item.correct, item.attempts, exercise_ease, 5) as item_ease,
    shrunk(retry.correct, retry.attempts, item_ease, 10) as retry_ease,
    shrunk(sequel.correct, sequel.attempts, retry_ease, 10) as sequel_ease,
    coalesce(item.attempts, 0) as item_attempts,
    coalesce(sequel.attempts, 0) as sequel_attempts,
    (is_correct::integer - item_ease)::float as surprise
from attempt_contexts as attempt
left join (from others where context = 0) as everyone on everyone.fold = attempt.fold
left join others as exercise on exercise.context = exercise_id and exercise.fold = attempt.fold
left join others as item on item.context = item_code and item.fold = attempt.fold
left join others as retry on retry.context = retry_code and retry.fold = attempt.fold
left join others as sequel on sequel.context = sequel_code and sequel.fold = attempt.fold
