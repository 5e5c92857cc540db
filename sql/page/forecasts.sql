-- One row per forecast, the least likely to pass first. A class's page has its own tests, and those of everyone's that
-- touch its concepts.
with touching as (
    select distinct page, assessment_id
    from (select distinct assessment_id, concept_id from snapshot.forecast_concepts)
    join (select distinct page, concept_id from page_topics) using (concept_id)
)

select
    page, student_number as student, page_people.name, page_people.class_number as class,
    left(assessment_id, $name_limit) as test, strftime(timezone($timezone, held_at), '%Y-%m-%d') as day,
    round(100 * expected_share)::integer as expected, round(100 * share_low)::integer as low,
    round(100 * share_high)::integer as high, floor(100 * p_pass)::integer as pass,
    coalesce(concept, left(best_concept_id, $name_limit)) as concept
from snapshot.forecasts
join page_people using (student_id)
left join (select page, class_id as own_class_id from shown_classes where page > 0) using (page)
left join page_concepts on concept_id = best_concept_id
where page = 0 or class_id = own_class_id or class_id is null and (page, assessment_id) in (from touching)
order by page, student_number is null, p_pass, student_id, assessment_id
limit $list_limit
