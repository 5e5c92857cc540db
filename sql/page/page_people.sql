-- One row per student. Those whose details may go into the page have a number: class by class,
-- and within a class, or without one, those who struggle with most first.
with facts as (
    select student_id, null::text as student_name, null::bigint as class_number, attempts,
        level = 'struggling' as is_struggling
    from snapshot.student_knowledge
    union all
    select student_id, student_name, class_number, 0, false
    from snapshot.roster
    left join page_classes on page_classes.class_id = roster.class_id
        and page_classes.school_id is not distinct from roster.school_id
    union all
    select student_id, null, null, 0, false from snapshot.grades where student_id is not null
),

people as materialized (
    select
        student_id,
        left(coalesce(min(student_name), student_id), $name_limit) as name,
        min(class_number) as class_number,
        sum(least(attempts, $point_limit)) as attempts,
        count(*) filter (is_struggling) as struggles
    from facts
    group by student_id
),

candidates as (
    from people order by class_number nulls last, struggles desc, student_id limit $student_limit
),

picked as (
    select student_id, row_number() over so_far as student_number
    from candidates
    window so_far as (order by class_number nulls last, struggles desc, student_id rows unbounded preceding)
    qualify sum(attempts) over so_far - attempts < $attempt_limit
)

select student_id, name, class_number, student_number
from people
left join picked using (student_id)
