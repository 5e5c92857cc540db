-- tags: by_student
-- One row per student and domain, which is a concept with others under it in data/concepts, if they have worked on any.
--
-- student_id: The student.
-- concept_id: The domain.
-- concept_name: Its name, if the files give one.
-- mastery: The mean of their mastery of its concepts, at any depth, that they have worked on.
-- mastery_low: The low end of its 80% interval.
-- mastery_high: The high end.
-- level: As in the table mastery. It is too_little_evidence until half of the domain's concepts have a level.
-- concepts: How many concepts with none under them the domain holds.
-- concepts_with_evidence: On how many concepts in it the student has a level.
-- concepts_mastered: How many of those they have mastered.
with domains as (
    select ancestor_id, count_if(concept_id not in (select ancestor_id from concept_ancestors))::integer as concepts
    from concept_ancestors
    group by ancestor_id
),

rolled_up as (
    select
        student_id, ancestor_id, avg(mastery) as mean,
        sqrt(variance_of_sum(sum(mastery - mastery_low), sum((mastery - mastery_low) ^ 2))) / count(*) as below,
        sqrt(variance_of_sum(sum(mastery_high - mastery), sum((mastery_high - mastery) ^ 2))) / count(*) as above,
        count_if(level <> 'too_little_evidence')::integer as concepts_with_evidence,
        count_if(level = 'mastered')::integer as concepts_mastered
    from snapshot.mastery
    -- Work that is logged on a domain itself counts too.
    join (select concept_id, ancestor_id from concept_ancestors union select ancestor_id, ancestor_id from domains)
        using (concept_id)
    where in_slice(student_id, $slice)
    group by student_id, ancestor_id
)

select
    student_id, ancestor_id as concept_id, concept_name,
    round(mean, 6) as mastery, round(mean - below, 6) as mastery_low, round(mean + above, 6) as mastery_high,
    case
        when 2 * concepts_with_evidence < concepts then 'too_little_evidence'
        when mastery < $struggling_below then 'struggling'
        when mastery < $mastered_from then 'learning'
        else 'mastered'
    end as level,
    concepts, concepts_with_evidence, concepts_mastered
from rolled_up
join domains using (ancestor_id)
left join concept_names on concept_names.concept_id = ancestor_id
order by student_id, ancestor_id
