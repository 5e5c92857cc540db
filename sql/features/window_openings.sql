-- One row per window, and per exercise, outcome and concept of the attempts before the window:
-- how many there were, and their part of the concept's CPC. $records is attempt_concepts or attempt_counts.
with long_histories as (
    select student_key, (attempts - 1) // $window_steps as last_window
    from histories semi join chosen_students using (student_key)
    where attempts > $window_steps
),

-- The attempts that each window is the first to have behind it.
additions as (
    select
        student_key, last_window, exercise_id, is_correct, concept_key,
        (attempt_number - 1 + $warm_up_steps) // $window_steps + 1 as from_window,
        count(*) as attempts,
        sum(exp($recency_rate * (attempt_number - (from_window * $window_steps - $warm_up_steps + 1)))) as recent_attempts,
        sum(cpc_change(prior_attempts, prior_correct, is_correct)) as cpc_change
    from query_table($records)
    join long_histories using (student_key)
    where from_window <= last_window
    group by all
),

totals as (
    select
        student_key, exercise_id, is_correct, concept_key, from_window, recent_attempts,
        lead(from_window, 1, last_window + 1) over in_order as until_window,
        sum(attempts) over (in_order rows unbounded preceding) as attempts,
        sum(cpc_change) over (in_order rows unbounded preceding) as cpc_change
    from additions
    window in_order as (partition by student_key, exercise_id, is_correct, concept_key order by from_window)
)

select
    student_key,
    window_number::integer as window_number,
    exercise_id, is_correct, concept_key,
    attempts::float as attempts,
    if(window_number = from_window, recent_attempts, 0)::float as recent_attempts, -- older ones have faded to nothing
    cpc_change::float as cpc_change
from (select *, unnest(range(from_window, until_window)) as window_number from totals)
