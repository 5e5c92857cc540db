-- One row per chosen student and window of their history. Each window but the first begins a little
-- before the attempts that it scores, to rebuild the model's state.
with cuts as (
    select student_key, attempts, unnest(range((attempts - 1) // $window_steps + 1)) as window_number
    from histories
    semi join chosen_students using (student_key)
)

select
    student_key,
    window_number::integer as window_number,
    greatest(window_number * $window_steps - $warm_up_steps + 1, 1)::integer as first_attempt,
    (window_number * $window_steps + 1)::integer as first_scored_attempt,
    least((window_number + 1) * $window_steps, attempts)::integer as last_attempt
from cuts
