-- One row per student and assessment that they have sat: since its forecast, they have attempted over half of its
-- questions, on its day or later. Their first attempts count, and a question with none earned nothing.
create or replace view sat_assessments as
with questions as (
    select distinct assessment_id, class_id, question_number, item_id, max_score, pass_share, held_at from standing_questions
),

marks as (
    select
        forecast.student_id, forecast.assessment_id, question_number,
        arg_min(coalesce(credit, 0), (answered_at, attempt_id)) * any_value(max_score) as earned
    from standing_forecasts as forecast
    inner join questions
        on questions.assessment_id = forecast.assessment_id and questions.class_id is not distinct from forecast.class_id
    inner join logged_attempts as attempt on attempt.student_id = forecast.student_id and attempt.item_id = questions.item_id
    where attempt_id > last_attempt_id and (answered_at < held_at - interval 12 hours) is not true
    group by forecast.student_id, forecast.assessment_id, question_number
),

tests as (
    select
        assessment_id, class_id, count(*) as questions, sum(max_score) filter (item_id is not null) as marks,
        any_value(pass_share) as pass_share
    from questions
    group by assessment_id, class_id
)

select forecast.*, round(earned / marks, 6) as share, share >= pass_share as has_passed
from (select student_id, assessment_id, count(*) as answered, sum(earned) as earned from marks group by all)
inner join standing_forecasts as forecast using (student_id, assessment_id)
inner join tests on tests.assessment_id = forecast.assessment_id and tests.class_id is not distinct from forecast.class_id
where 2 * answered > questions;
