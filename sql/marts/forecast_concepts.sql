-- tags: by_student
-- One row per forecast and concept of the test: the marks to expect on it, and those that it could gain the student.
-- A question with several concepts shares its marks equally among them.
--
-- student_id: The student.
-- assessment_id: The test.
-- class_id: The class whose test it is; null if it is everyone's.
-- concept_id: The concept; null for the questions that have none.
-- concept_name: The concept's name, if the files give one.
-- marks: The test's marks on the concept.
-- expected_marks: How many of them the student is expected to earn.
-- skill_spread: The standard deviation of those marks that comes from doubt about their mastery.
-- luck_spread: The further standard deviation that comes from chance on the day.
-- gain: The share of the whole test's marks that they would gain by reaching mastery.mastered_from on these questions.
-- gain_rank: 1 for the concept with the greatest gain; null where there is nothing to gain.
with abilities as (
    from snapshot.student_abilities where in_slice(student_id, $slice)
),

masteries as not materialized (
    from snapshot.mastery where in_slice(student_id, $slice)
),

tests as (
    select distinct assessment_id, class_id from assessment_questions
),

candidates as (
    select student_id, assessment_id, min(class_id) as class_id
    from (
        select student_id, tests.* from abilities cross join tests where class_id is null
        union all
        select student_id, tests.* from tests join members_of('roster', 'snapshot.logged_classes') using (class_id)
    )
    semi join abilities using (student_id)
    anti join (from begun_assessments where is_sat) using (student_id, assessment_id)
    where assessment_id not in (select assessment_id from assessment_schools) or (student_id, assessment_id) in (
        select student_id, assessment_id
        from (select student_id, school_id from roster union select student_id, school_id from snapshot.logged_classes)
        join assessment_schools using (school_id)
    )
    group by student_id, assessment_id
),

pairs as (
    select candidates.*, question_number, item_id, concept_id, max_score
    from candidates
    join assessment_questions as questions
        on questions.assessment_id = candidates.assessment_id and questions.class_id is not distinct from candidates.class_id
),

-- A new question of several marks is taken to be marked in parts.
parts as (
    select
        *,
        max_score / count(*) over (partition by student_id, assessment_id, question_number) as part,
        if(if(item_attempts > 0, is_partial, max_score > 1), least(greatest(dispersion, 1 / max_score), 1), 1) as evenness
    from chances_of('pairs', 'masteries', 'abilities', 'snapshot.concept_parameters', 'snapshot.item_parameters')
),

by_concept as (
    select
        student_id, assessment_id, class_id, concept_id,
        round(sum(part), 9) as marks, round(sum(part * chance), 6) as expected_marks,
        round(sum(part * chance_spread), 6) as skill_spread,
        round(sqrt(sum(part * max_score * evenness * greatest(chance * (1 - chance) - chance_spread ^ 2, 0))), 6) as luck_spread
    from parts
    group by all
),

gains as (
    select
        *,
        round(greatest($mastered_from * marks - expected_marks, 0) / sum(marks) over (partition by student_id, assessment_id), 6)
            as gain
    from by_concept
)

select
    student_id, assessment_id, class_id, concept_id, concept_name, marks, expected_marks, skill_spread, luck_spread, gain,
    if(gain > 0 and concept_id is not null, row_number() over (
        partition by student_id, assessment_id order by concept_id is null, gain desc, concept_id
    ), null)::integer as gain_rank
from gains
left join concept_names using (concept_id)
order by student_id, assessment_id, concept_id
