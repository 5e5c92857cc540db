-- name: last_stages
select stage, seconds from run_stages where run_id = (select max(run_id) from run_stages) order by started_at

-- name: live_predictions
-- Of the students who came after training. A first attempt is left out.
select p_correct, is_correct from predictions where split = 'live' and attempt_number > 1

-- name: attempts
select count(*) as attempts from predictions

-- name: aucs
select model, metric, value, low > 0 or high < 0 as is_clear
from tracing_evaluation
where metric in ('auc', 'auc_minus_ckt')
order by model, metric

-- name: neighbours
select concept_id, related_concept_id from concept_relevance where rank is not null

-- name: mastery
select student_id, concept_id, mastery, mastery_low, mastery_high, level from mastery

-- name: mastery_before
select student_id, mastery_before, is_correct from mastery_history

-- name: grades
select answer_id, predicted_score, max_score, needs_review from grades

-- name: corpus_balance
-- Each space counts at its best threshold.
with best as (
    select specific_thirds, general_thirds, max(compatibility_r) as compatibility, max(completeness_r) as completeness
    from grading_evaluation
    where specific_thirds in (0, 3) and general_thirds in (0, 3)
    group by specific_thirds, general_thirds, dimensions
)

select specific_thirds, general_thirds, avg(compatibility) as compatibility_r, avg(completeness) as completeness_r
from best
group by all
order by all

-- name: recommended_settings
select recommended_dimensions, recommended_threshold from grading_evaluation_summary

-- name: variance_captured
select value from model_metrics where metric = 'variance_captured'

-- name: pairs
select student_id, item_id from predictions order by hash(student_id, attempt_number) limit 100000
