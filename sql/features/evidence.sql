-- What the mastery filter reads.

-- name: has_marks
select exists (from ratings) or exists (from marked_answers)

-- name: students
select student_id as id, student_code as code, student_key as key, size from evidence_students

-- name: fingerprint
select printf('%016x', bit_xor(content)) from evidence_students

-- name: items
select 'item ' || item_id from items order by item_key

-- name: marked_answers
select answer_id, student_id, question_id, concept_id, coalesce(epoch_us(answered_at), $no_time) as micros, credit
from marked_answers
order by answered_at nulls last, question_id, answer_id, concept_id

-- name: exercise_concepts
-- One row per exercise and concept in it, in order. concept_id is null for an item that stands in as one.
select exercise_id, concept_code, concept_id
from exercises
join concepts using (concept_key)
order by exercise_id, concept_key

-- name: attempts
-- One row per attempt of the chosen students, in order.
select
    student_key, attempt_number, item_key, exercise_id, credit,
    coalesce(epoch_us(answered_at), $no_time) as answered_at
from attempts
semi join chosen_students using (student_key)
order by student_key, attempt_number
