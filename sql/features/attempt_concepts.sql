-- One row per chosen attempt and concept: the student's record on the concept before this attempt.
select
    student_key, attempt_number, concept_key, exercise_id, is_correct,
    row_number() over concept_so_far - 1 as prior_attempts,
    sum(is_correct::integer) over concept_so_far - is_correct::integer as prior_correct
from chosen_attempts
join exercises using (exercise_id)
window concept_so_far as (partition by student_key, concept_key order by attempt_number rows unbounded preceding)
