-- One row per student of a range of numbers: their weakest concepts, each with its latest attempts.
with picked as (
    from page_people where student_number between $first_student and $last_student
),

known as materialized (
    select
        student_number, student_id, concept_id, mastery, mastery_low, mastery_high, level, attempts, graded_answers,
        answer_share,
        last_answered_at, count(*) over (partition by student_number) as concept_count,
        -- max_by sets aside room for as many as it is asked for
        least(attempts + graded_answers + answers_to_review, $point_limit) as points
    from snapshot.student_knowledge
    join picked using (student_id)
    qualify row_number() over (partition by student_number order by level = 'too_little_evidence', mastery,
        concept_id) <= $concept_limit
),

histories as (
    select
        student_id,
        concept_id,
        -- Attempts take most of the page, so each is one number: three times the mastery, plus 2 for full marks or 1
        -- for some.
        max_by(3 * floor(100 * history.mastery)::integer + is_correct::integer + (credit > 0)::integer, opportunity,
            points) as steps,
        max_by(coalesce(answered_at, 'infinity'), opportunity, points) as times,
        count(*) as opportunities,
        avg(credit) as credit,
        count(answered_at) > 0 as is_dated
    from snapshot.mastery_history as history
    join known using (student_id, concept_id)
    group by all
),

knowledge as (
    select
        student_number,
        max(concept_count) as concept_count,
        list({
            concept: concept,
            mastery: floor(100 * known.mastery)::integer,
            low: floor(100 * mastery_low)::integer,
            high: floor(100 * mastery_high)::integer,
            level: level,
            attempts: attempts::integer,
            opportunities: opportunities::integer,
            credit: round(100 * credit)::integer,
            answers: graded_answers::integer,
            marks: round(100 * answer_share)::integer,
            last: strftime(timezone($timezone, last_answered_at), '%Y-%m-%d'),
            steps: list_reverse(steps),
            dates: if(is_dated, [if(isfinite(moment), strftime(timezone($timezone, moment), '%Y-%m-%d'),
                null) for moment in list_reverse(times)], null)
        } order by level = 'too_little_evidence', known.mastery, concept_id) as concepts
    from known
    join page_concepts using (concept_id)
    left join histories using (student_id, concept_id)
    group by student_number
),

memberships as (
    select student_number, min(page_classes.class_number, $row_limit) as classes
    from picked
    join snapshot.roster using (student_id)
    join page_classes on page_classes.class_id = roster.class_id
        and page_classes.school_id is not distinct from roster.school_id
    group by student_number
)

select
    student_number as number,
    left(student_id, $name_limit) as id,
    name,
    coalesce(classes, []) as classes,
    coalesce(concept_count, 0) as concept_count,
    coalesce(concepts, []) as concepts
from picked
left join knowledge using (student_number)
left join memberships using (student_number)
order by student_number
