-- What evaluation.html shows.

-- name: tracing
-- One row, if tracing has been evaluated: when and how, and whether the logs have changed since.
select
    evaluated_at, folds, rounds, students,
    (select any_value(value)::bigint from snapshot.tracing_evaluation where metric = 'attempts') as attempts,
    data_fingerprint is distinct from (select fingerprint from attempt_totals) as is_stale,
    (select left(min(student_id), $text_limit) from snapshot.evaluation_mastery) as plotted_student,
    (select min(model) from snapshot.evaluation_mastery) as plotted_model,
    (select min(model) from snapshot.concept_relevance) as relevance_model
from snapshot.evaluations
where task = 'tracing'

-- name: estimates
-- One row per evaluated model and metric that is defined, the model with the best AUC first.
select model, metric, value, coalesce(low, value) as low, coalesce(high, value) as high
from snapshot.tracing_evaluation
where value is not null
order by max(value) filter (metric = 'auc') over (partition by model) desc, model, metric

-- name: states
-- One row per attempt and concept to plot: the student's first 60 attempts, on their 30 most tried concepts.
with early as (
    from snapshot.evaluation_mastery where attempt_number <= 60
),

plotted as (
    select concept_id from early group by concept_id order by count(*) desc, min(attempt_number), concept_id limit 30
)

select attempt_number, concept_id, left(coalesce(concept_name, concept_id), $text_limit) as name, is_correct, mastery
from early
semi join plotted using (concept_id)
order by attempt_number, concept_id

-- name: relevance
-- One row per pair among the 20 most practised concepts, the most practised first.
with plotted as (
    select distinct concept_id, concept_attempts from snapshot.concept_relevance
    order by concept_attempts desc, concept_id limit 20
)

select concept_id, left(coalesce(concept_name, concept_id), $text_limit) as name, related_concept_id, relevance
from snapshot.concept_relevance
where concept_id in (select concept_id from plotted) and related_concept_id in (select concept_id from plotted)
order by concept_attempts desc, concept_id, relevance desc, related_concept_id

-- name: grading
-- One row, if grading has been evaluated: when, on what, its advice, and whether the data has changed since.
select
    evaluated_at, data_fingerprint is distinct from text_fingerprint() as is_stale, answers,
    raters_r, raters_reason, specific_subcorpora, general_subcorpora, skipped,
    recommended_dimensions, recommended_threshold
from snapshot.evaluations, snapshot.grading_evaluation_summary
where task = 'grading'

-- name: curves
-- One row per point of the paper's three figures, in the order of their lines. Where a figure
-- averages over dimensions, a point needs a correlation at each.
with cells as (
    unpivot snapshot.grading_evaluation
    on compatibility_r as compatibility, completeness_r as completeness into name measure value r
),

averaged as (
    select experiment, measure, specific_thirds, general_thirds, threshold, avg(r) as r
    from cells
    group by all
    having count(*) = (select count(distinct dimensions) from snapshot.grading_evaluation)
)

select experiment, measure, specific_thirds as line, threshold as x, r from averaged
where experiment = 'corpus_size'
union all
select distinct experiment, measure, dimensions_used, threshold, r from cells
where experiment = 'script_only'
union all
select experiment, measure, general_thirds, specific_thirds, max(r) from averaged
where experiment = 'balance'
group by all
union all
select 'raters', null, null, null, raters_r from snapshot.grading_evaluation_summary where raters_reason is null
order by experiment, measure, line, x
