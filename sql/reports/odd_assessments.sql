-- One row per way in which data/assessments does not fit the other inputs, with an example.
with strangers as (
    select 'class_id' as kind, assessment_id, class_id as value from assessment_questions
    where class_id is not null and class_id not in (select class_id from members_of('roster', 'logged_classes'))
    union all
    select 'school_id', assessment_id, school_id from assessment_schools
    anti join (select school_id from roster union select school_id from logged_classes) using (school_id)
    union all
    -- A concept that is not taught yet is no slip, if data/concepts or data/items has it.
    select 'concept_id', assessment_id, concept_id from assessment_questions
    anti join mastery_estimates using (concept_id)
    where concept_id in (select ancestor_id from concept_ancestors)
        or concept_id not in (select concept_id from listed_concepts union select concept_id from item_concepts)
        and concept_id is not null
)

select format('The test "{}" has the {} "{}", which {}; check its spelling in data/assessments.',
    left(min(assessment_id), 80), kind, left(arg_min(value, (assessment_id, value)), 80),
    if(kind = 'concept_id', 'nobody has worked on, so its forecast rests on general ability alone',
        'no student is in, so nobody there has a forecast'))
from strangers
group by kind
order by kind
