-- tags: summary
-- One row per concept and opportunity, up to the 20th: how students did at their first attempt on
-- it, their second, and so on. Students who do well often stop early, which drags correct_share
-- down: its distance above starting_share is what the remaining students gained. A concept with
-- over 2,000 students is drawn from about 2,000 of them, picked by a hash of their ids.
--
-- concept_id: The concept.
-- opportunity: The attempt's place among the student's attempts and marked answers on the concept, from 1 to 20.
-- students: How many students made such an attempt.
-- correct_share: The share of the marks that they earned.
-- starting_share: The share that these same students earned in their first two attempts; at
--   opportunity 1, of their first.
-- mean_mastery: Their mean mastery just after it.
with reach as materialized (
    select concept_id, (row_number() over ())::integer as concept, count(*)::ubigint as tried_by
    from snapshot.mastery group by concept_id
),

sampled as not materialized (
    select concept, hash(student_id) as student, opportunity, credit, mastery
    from snapshot.mastery_history
    join reach using (concept_id)
    where opportunity <= 20 and hash(student_id) % tried_by < 2000
),

starts as (
    select concept, student, avg(credit) as first_two from sampled where opportunity <= 2 group by concept, student
)

select
    concept_id,
    opportunity,
    count(*)::integer as students,
    round(avg(credit), 6) as correct_share,
    round(avg(if(opportunity = 1, credit, first_two)), 6) as starting_share,
    round(avg(mastery), 6) as mean_mastery
from sampled
join starts using (concept, student)
join reach using (concept)
group by concept_id, opportunity
order by concept_id, opportunity
