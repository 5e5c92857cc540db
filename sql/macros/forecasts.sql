-- One row per standing forecast whose test the student has begun: since it, they have attempted some of its questions,
-- on its day or later. Their first attempts count. They have sat it once those are over half of its items.
create or replace view begun_assessments as
with questions as (
    select distinct assessment_id, class_id, question_number, item_id, max_score, pass_share, held_at from standing_questions
),

marks as (
    select
        forecast.student_id, forecast.assessment_id, question_number, any_value(max_score) as marks,
        arg_min(coalesce(credit, 0), (answered_at, attempt_id)) * any_value(max_score) as earned
    from standing_forecasts as forecast
    inner join (select *, unnest(names_of_item(assessment_id, item_id)) as logged_id from questions) as named
        on named.assessment_id = forecast.assessment_id and named.class_id is not distinct from forecast.class_id
    inner join logged_attempts as attempt on attempt.student_id = forecast.student_id and attempt.item_id = logged_id
    where attempt_id > last_attempt_id and (answered_at < held_at - interval 12 hours) is not true
    group by forecast.student_id, forecast.assessment_id, question_number
),

tests as (
    select assessment_id, class_id, count(*) as questions, count(item_id) as items, any_value(pass_share) as pass_share
    from questions
    group by assessment_id, class_id
)

-- A question with no attempt may be excused, or not marked yet, so it is left out. One with no item can't be found at all.
select
    forecast.*, answered::integer as questions_marked, 2 * answered > items as is_sat,
    if(items = questions, round(earned / marks, 6), null) as share, share >= pass_share as has_passed
from (select student_id, assessment_id, count(*) as answered, sum(earned) as earned, sum(marks) as marks from marks group by all)
inner join standing_forecasts as forecast using (student_id, assessment_id)
inner join tests on tests.assessment_id = forecast.assessment_id and tests.class_id is not distinct from forecast.class_id;
