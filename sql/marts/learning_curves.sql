-- One row per concept and opportunity, up to the 20th: how students did at their first attempt on
-- it, their second, and so on. Students who do well often stop early, which drags correct_share
-- down: its distance above starting_share is what the remaining students gained. A concept with
-- over 2,000 students is drawn from about 2,000 of them, picked by a hash of their ids.
--
-- concept_id: The concept.
-- opportunity: The attempt's place among the student's attempts on the concept, from 1 to 20.
-- students: How many students made such an attempt.
-- correct_share: The share of them who got it right.
-- starting_share: The share that these same students got right of their first two attempts; at
--   opportunity 1, of their first.
-- mean_mastery: Their mean mastery just after it.
with reach as materialized (
    select concept_id, (row_number() over ())::integer as concept, count(*)::ubigint as tried_by from snapshot.mastery group by concept_id
),

-- With many concepts this is nearly the whole log, so it is sorted by numbers and not by ids.
sampled as (
    select concept, hash(student_id) as student, attempt_number, is_correct, mastery
    from snapshot.mastery_history
    join reach using (concept_id)
    where hash(student_id) % tried_by < 2000
),

numbered as (
    select
        concept, is_correct, mastery,
        row_number() over practice as opportunity,
        first_value(is_correct) over practice as is_first_correct,
        nth_value(is_correct, 2) over practice as is_second_correct
    from sampled
    window practice as (partition by student, concept order by attempt_number)
)

select
    concept_id,
    opportunity::integer as opportunity,
    count(*)::integer as students,
    count_if(is_correct) / count(*) as correct_share,
    sum(is_first_correct::integer + coalesce(is_second_correct, is_first_correct)::integer) / (2 * count(*)) as starting_share,
    round(avg(mastery), 6) as mean_mastery
from numbered
join reach using (concept)
where opportunity <= 20
group by concept_id, opportunity
order by concept_id, opportunity
