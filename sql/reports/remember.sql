-- What later nights must know of this publication.

-- name: has_forecasts
select exists (from snapshot.forecasts)

-- name: forecasts
delete from standing_questions where assessment_id in (select assessment_id from snapshot.forecasts);
insert into standing_questions from assessment_questions where assessment_id in (select assessment_id from snapshot.forecasts);

-- A forecast that has seen a part of its test's marks would flatter itself.
create or replace temp table fresh_forecasts as from snapshot.forecasts anti join begun_assessments using (student_id, assessment_id);

delete from standing_forecasts where (student_id, assessment_id) in (select student_id, assessment_id from fresh_forecasts);
insert into standing_forecasts by name
select
    student_id, assessment_id, class_id, expected_share, share_low, share_high, p_pass,
    (select coalesce(max(attempt_id), 0) from logged_attempts) as last_attempt_id
from fresh_forecasts;

drop table fresh_forecasts

-- name: subgroup_secret
-- Once a subgroup may have been shown, a change of the roster must not draw anew.
insert into subgroup_secret
select secret from current_subgroup_secret
where not exists (from subgroup_secret) and (select count(distinct student_id) from roster) >= 2 * least_subgroup()
    and secret is not null
