-- One row per context: its counts over all folds, and over those that the model is fitted to.
select
    context,
    sum(attempts)::float as all_attempts,
    sum(correct)::float as all_correct,
    coalesce(sum(attempts) filter (fold <> $validation_fold), 0)::float as fit_attempts,
    coalesce(sum(correct) filter (fold <> $validation_fold), 0)::float as fit_correct
from ease_counts
group by context
