-- name: script
select question_id, kind, text, aspect_id from script_items order by script_item_number

-- name: begin_referenced
create or replace temp table referenced_questions (question_id text)

-- name: leading
select question_id from leading_questions order by question_id

-- name: sources
-- A fingerprint of the tables that grades are made from.
select concat_ws(' ', texts_fingerprint(null), fingerprint_of((answer_id, score)), (select model_id from space_in_use))
from ratings

-- name: counts
select
    (select model_id from space_in_use) as space_id,
    count(*) filter (not is_graded) as ungraded,
    count(*) filter (is_graded) as kept
from grading_inputs

-- name: pending
select
    answer_id as id, fingerprint, question_id, text, is_graded,
    coalesce(rating, 'nan') as rating, coalesce(confidence, 'nan') as confidence
from grading_inputs
inner join answers using (answer_id, question_id)
where question_id in (from leading_questions union select question_id from grading_inputs where not is_graded)
order by answer_id
