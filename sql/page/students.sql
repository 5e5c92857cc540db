-- One row per student of a range of numbers: their weakest concepts, each with its latest attempts; their domains; and
-- what to practise next.
with picked as materialized (
    from page_people where student_number between $first_student and $last_student
),

known as materialized (
    select
        page, student_id, concept_id, known.mastery, known.mastery_low, known.mastery_high, known.level, known.attempts,
        graded_answers, answer_share, known.last_answered_at, traced.attempts + marked_answers as opportunities, mean_credit,
        count(*) over (partition by page, student_id) as concept_count,
        row_number() over (
            partition by page, student_id order by known.level = 'too_little_evidence', known.mastery, concept_id
        ) as place
    from snapshot.student_knowledge as known
    join picked using (student_id)
    left join page_topics using (page, student_id, concept_id)
    left join snapshot.mastery as traced using (student_id, concept_id)
    where page = 0 or is_of_class
    qualify place <= $concept_limit
),

-- Attempts take most of the page, so each is one number. Its last three digits are three times the mastery, plus 2 for
-- full marks or 1 for some. The rest is 0 with no time, or else one more than the quarter hours before the latest.
histories as (
    select
        page, student_id, concept_id,
        list_transform(list_sort(list(
            (opportunity::bigint << 36)
                + 1000 * coalesce(1 + (quarter_hours(last_answered_at) - quarter_hours(answered_at)) % 60000000, 0)
                + 3 * floor(100 * history.mastery)::bigint + is_correct::integer + (credit > 0)::integer
        )), lambda step: step & ((1::bigint << 36) - 1)) as steps
    from snapshot.mastery_history as history
    join known using (student_id, concept_id)
    where opportunity > opportunities - $point_limit
    group by all
),

knowledge as (
    select
        page, student_id,
        max(concept_count) as concept_count,
        list({
            concept: concept,
            mastery: floor(100 * known.mastery)::integer,
            low: floor(100 * mastery_low)::integer,
            high: floor(100 * mastery_high)::integer,
            level: level,
            attempts: attempts::integer,
            opportunities: opportunities::integer,
            credit: round(100 * mean_credit)::integer,
            answers: graded_answers::integer,
            marks: round(100 * answer_share)::integer,
            last: quarter_hours(last_answered_at),
            steps: steps
        } order by place) as concepts
    from known
    join page_concepts using (concept_id)
    left join histories using (page, student_id, concept_id)
    group by page, student_id
),

domains as (
    select
        page, student_id,
        min_by({
            concept: left(coalesce(concept_name, concept_id), $name_limit), mastery: floor(100 * mastery)::integer,
            low: floor(100 * mastery_low)::integer, high: floor(100 * mastery_high)::integer, level: level
        }, (-concepts, concept_id), $domain_limit) as domains
    from snapshot.domain_mastery
    join (select distinct page, student_id, ancestor_id as concept_id from known join concept_ancestors using (concept_id))
        using (student_id, concept_id)
    group by page, student_id
),

practice as (
    select
        page, student_id,
        list({
            concept: coalesce(concept, left(coalesce(concept_name, concept_id), $name_limit)),
            item: left(item_id, $name_limit), reason: left(reason, $text_limit)
        } order by rank) as practice
    from snapshot.next_practice
    join picked using (student_id)
    left join page_topics using (page, student_id, concept_id)
    left join page_concepts using (concept_id)
    where page = 0 or is_of_class or need = 'prerequisite'
    group by page, student_id
),

memberships as (
    select student_id, min(class_number, $row_limit) as classes from page_members semi join picked using (student_id)
    where $first_page = 0
    group by student_id
)

select
    page, student_number as number,
    left(student_id, $name_limit) as id,
    name,
    if(page = 0, coalesce(classes, []), [1]) as classes,
    coalesce(concept_count, 0) as concept_count,
    coalesce(concepts, []) as concepts,
    coalesce(domains, []) as domains,
    coalesce(practice, []) as practice
from picked
left join knowledge using (page, student_id)
left join domains using (page, student_id)
left join practice using (page, student_id)
left join memberships using (student_id)
order by page, student_number
