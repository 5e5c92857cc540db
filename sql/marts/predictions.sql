-- tags: by_student scores
-- One row per attempt: what the model expected, from the student's earlier attempts alone.
--
-- student_id: The student, as the log names them.
-- attempt_number: The attempt's place in the student's history, from 1.
-- item_id: The item; the concept, where the log names no item.
-- answered_at: When the student answered, if the log says.
-- is_correct: Whether the answer earned full marks.
-- p_correct: The probability of full marks, before the answer was given.
-- split: fit if the model could be trained on the attempt (on a very large log, training may stop
--   before it), validation if it was held out to stop training, live if it arrived after training.
-- model_id: The model that made the prediction.
-- credit: The share of the marks that the answer earned, from 0 to 1. Extra credit counts as 1.
-- expected_credit: The share that was expected. For an item that is marked right or wrong it is p_correct. For one
--   that is marked in parts it comes from the student's mastery and the item's difficulty, and is at least p_correct.
with sliced_students as not materialized (
    from students where key_in_slice(student_key, $slice)
),

partial_credits as (
    select student_code, attempt_number, filtered_credit, partial_chance
    from mastery_scores
    where partial_chance is not null and student_code in (select student_code from sliced_students)
)

select
    student_id, attempt_number, item_id, answered_at, is_correct,
    1 / (1 + exp(-logit::double)) as p_correct,
    split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned) as split,
    model_id,
    round(credit::double, 7) as credit,
    p_correct + coalesce(partial_chance * greatest(filtered_credit - p_correct, 0), 0) as expected_credit
from attempt_scores
join sliced_students using (student_code)
join attempts using (student_key, attempt_number)
join items using (item_key)
left join partial_credits using (student_code, attempt_number)
cross join (from tracing_scored join tracing_models using (model_id))
left join learned_by((select model_id from tracing_scored), 'attempts', 'sliced_students', 'items')
    using (student_key, attempt_number)
order by student_key, attempt_number
