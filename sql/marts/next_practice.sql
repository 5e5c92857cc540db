-- tags: by_student
-- One row per student and rank, up to three: what to practise next. The weakest concept comes first, but after any
-- prerequisite of it that they struggle with or have yet to show. A student who has mastered everything has no rows.
--
-- student_id: The student.
-- rank: From 1.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- item_id: An item of the concept on which their chance is near 0.7, and that they have not got right if there is one.
--   Items of data/assessments are left out. Null if the concept has no other named item.
-- p_correct: The chance of a right answer to that item or, with none, to an ordinary one. For an item marked in parts
--   it is the expected share of the marks.
-- need: weak, fading, prerequisite or too_little_evidence.
-- reason: The same in plain words.
with masteries as materialized (
    from snapshot.mastery where in_slice(student_id, $slice)
),

abilities as (
    from snapshot.student_abilities where in_slice(student_id, $slice)
),

-- Numbered from the easiest. An item with several concepts is the last resort, since it may be failed for another.
bank as materialized (
    select *, row_number() over (partition by concept_id order by difficulty, item_id) as place
    from (
        select item_id, concept_id, difficulty, count(*) over (partition by item_id) > 1 as is_mixed
        from snapshot.item_parameters
        anti join assessment_questions using (item_id)
    )
    where concept_id is not null
    qualify not is_mixed or bool_and(is_mixed) over (partition by concept_id)
),

own_needs as (
    select
        student_id, concept_id, mastery + if(level = 'too_little_evidence', 0.15, 0) as priority,
        case
            when level = 'too_little_evidence' then level
            when faded_by >= 0.1 or faded_by >= 0.03 and mastery + faded_by >= $mastered_from then 'fading'
            else 'weak'
        end as need,
        null::text as needed_for
    from masteries
    where level <> 'mastered' or faded_by >= 0.1
),

-- A prerequisite goes just before the weakest concept that needs it, and the further back it lies, the sooner.
prerequisite_needs as (
    select
        weak.student_id, prerequisite_id as concept_id, min(weak.mastery) - 1e-4 * count(*) as priority, 'prerequisite' as need,
        arg_min(coalesce(weak.concept_name, weak.concept_id), (weak.mastery, weak.concept_id)) as needed_for
    from masteries as weak
    join concept_prerequisites using (concept_id)
    left join masteries as before on before.student_id = weak.student_id and before.concept_id = prerequisite_id
    where weak.level in ('struggling', 'learning') and (
        before.level = 'struggling'
        or weak.level = 'struggling' and before.mastery < $mastered_from and before.level = 'too_little_evidence'
        or weak.level = 'struggling' and before.level is null and prerequisite_id in (select concept_id from bank)
    )
    group by weak.student_id, prerequisite_id
),

needs as (
    select student_id, concept_id, min(priority) as priority, max(needed_for) as needed_for,
        if(max(needed_for) is null, any_value(need), 'prerequisite') as need
    from (from own_needs union all from prerequisite_needs)
    group by student_id, concept_id
),

ranked as materialized (
    select *, null::text as item_id, row_number() over (partition by student_id order by priority, concept_id)::integer as rank
    from needs
    qualify rank <= 3
),

aims as (
    select student_id, rank, concept_id, skill - skill_at(guess, 0.7) * flattening(skill_variance) as aim
    from chances_of('ranked', 'masteries', 'abilities', 'snapshot.concept_parameters', 'snapshot.item_parameters')
),

-- The few items around the aim, and more of them on its easy side.
near as materialized (
    select student_id, rank, item_id, abs(difficulty - aim) as distance
    from (
        select student_id, rank, aims.concept_id, aim, greatest(coalesce(place, 1), 4) + unnest([-3, -2, -1, 0, 1]) as place
        from aims
        asof left join (select concept_id, difficulty, max(place) as place from bank group by all) as hardest
            on hardest.concept_id = aims.concept_id and aim >= difficulty
    )
    join bank using (concept_id, place)
),

solved as (
    select distinct student_id, item_id, true as is_solved
    from snapshot.predictions
    semi join near using (student_id, item_id)
    where is_correct and in_slice(student_id, $slice)
),

-- To be new is worth one logit of distance.
chosen as (
    select
        student_id, rank, ranked.concept_id as practised_id, need, needed_for, best.item_id,
        if(best.item_id is null, ranked.concept_id, null) as concept_id
    from ranked
    left join (
        select student_id, rank, arg_min(item_id, (round(distance, 6) + if(is_solved, 1, 0), item_id)) as item_id
        from near
        left join solved using (student_id, item_id)
        group by student_id, rank
    ) as best using (student_id, rank)
),

chances as (
    select student_id, rank, practised_id as concept_id, item_id, need, needed_for, round(avg(chance), 6) as p_correct
    from chances_of('chosen', 'masteries', 'abilities', 'snapshot.concept_parameters', 'snapshot.item_parameters')
    group by all
)

select
    student_id, rank, concept_id, concept_names.concept_name, item_id, p_correct, need,
    case need
        when 'prerequisite' then 'A prerequisite first: it is needed for ' || needed_for || '.'
        when 'fading' then 'Fading: it has not been practised lately.'
        when 'too_little_evidence' then 'Too little evidence: a few more questions would show where they stand.'
        else if(level = 'struggling', 'Weak: they are struggling with it.', 'Weak: it is not yet mastered.')
    end as reason
from chances
left join masteries using (student_id, concept_id)
left join concept_names using (concept_id)
order by student_id, rank
