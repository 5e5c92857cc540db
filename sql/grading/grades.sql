-- name: discard_stale
delete from graded_answers where answer_id not in (select answer_id from grading_inputs where is_graded);
delete from graded_aspects where answer_id not in (select answer_id from graded_answers);
delete from answer_readings where answer_id not in (select answer_id from answers);

-- name: discard_all
-- The head goes too, since it was fitted only for the answers that had no grade.
delete from graded_answers;
delete from graded_aspects;
delete from built_from where product = 'grading head';

-- name: save_agreement
delete from model_metrics where model_id = $model and split = 'rated';
insert into model_metrics
select $model, 'rated', metric, value, if(value is null, 'the rated answers'' scores do not vary', null)
from (
    select pearson(predicted_share, rating) as r, if(count(*) > 1, quadratic_kappa(predicted_share, rating), null) as qwk
    from graded_answers
    inner join (select answer_id, rating from grading_inputs) using (answer_id)
    where predicted_share is not null and rating is not null
    having count(*) > 0
) unpivot include nulls (value for metric in (r, qwk));
drop table grading_inputs;
