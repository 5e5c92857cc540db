-- name: script
select question_id, kind, text, aspect_id, coalesce(max_score, 0) as max_score
from script_items
order by script_item_number

-- name: begin_referenced
create or replace temp table referenced_questions (question_id text)

-- name: leading
select question_id from leading_questions order by question_id

-- name: sources
-- A fingerprint of the tables that grades are made from.
select concat_ws(' ', texts_fingerprint(null), fingerprint_of((answer_id, rater_id, score)), (select model_id from space_in_use))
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
    coalesce(rating, 'nan') as rating, coalesce(predicted_share, 'nan') as share,
    coalesce(confidence, 'nan') as confidence, is_doubtful
from grading_inputs
inner join answers using (answer_id, question_id)
where $everything
    or question_id in (from leading_questions union select question_id from grading_inputs where not is_graded)
order by answer_id

-- name: scales
-- One row per question with an answer.
select distinct question_id, max_score, is_max_score_guessed as is_guessed
from answers
inner join human_scores using (answer_id)
order by question_id

-- name: any_rating
select exists (from ratings)

-- name: has_writing
-- Whether there is anything to grade, or may be left of what was.
select exists (from answers) or exists (from script_items) or exists (from standing_grades)
    or exists (from deliveries where folder = 'answers')

-- name: any
select exists (from answers)

-- name: readings
select answer_id, reading
from answer_readings
inner join answers using (answer_id)
where $everything
    or question_id in (from leading_questions union select question_id from grading_inputs where not is_graded)
order by answer_id

-- name: begin_readings
create or replace temp table new_readings as from answer_readings limit 0

-- name: save_readings
delete from answer_readings where answer_id in (select answer_id from new_readings);
insert into answer_readings from new_readings;
drop table new_readings
