-- tags: summary
-- One row per concept: whether practice on it helps, and whether it goes on past the need.
-- Students are compared with themselves, so strong students who stop early make no curve flat.
-- A platform that stops practice after a run of right answers raises gain, and can hide a flat
-- curve; items that get harder as practice goes on lower it.
--
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- students: How many students have tried it.
-- attempts: Their attempts on it.
-- starting_share: The share of the marks at the first two opportunities, as in learning_curves.
-- gain: The share of the marks at opportunities 5 to 20, less the same students' share at their first
--   two. Null if nobody made five attempts.
-- gain_margin: Two standard errors of gain.
-- curve: already_known if starting_share reaches mastery.mastered_from; too_little_evidence if under
--   ten students tried it or under 30 made five attempts; flat if gain is under 0.05, and under
--   0.10 with its margin added; rising if gain is over its margin; otherwise unclear.
-- is_flat: Whether curve is flat, which includes falling.
-- share_after_mastery: The share of attempts made when mastery had already reached mastery.mastered_from.
-- attempts_after_mastery: How many of those there are for each student who tried the concept.
-- is_overpractised: Ten students or more have tried it, half its attempts or more came after
--   mastery, and attempts_after_mastery is at least five beyond mastery.min_attempts.
with reach as (
    select concept_id, concept_name, count(*)::integer as students, sum(attempts)::bigint as attempts
    from snapshot.mastery
    group by concept_id, concept_name
),

surplus as (
    select concept_id, count(*) as surplus_attempts
    from snapshot.mastery_history
    where mastery_before >= $mastered_from and answer_id is null
    group by concept_id
),

starts as (
    select concept_id, round(weighted_avg(correct_share, students), 6) as starting_share
    from snapshot.learning_curves
    where opportunity <= 2
    group by concept_id
),

-- A student's start counts once for each of their n later attempts, so its variance counts n² times:
-- the sum of the first n odd numbers.
gains as (
    select
        concept_id,
        max(students) as lasting_students,
        weighted_avg(starting_share, students) as early,
        weighted_avg(correct_share, students) as late,
        round(late - early, 6) as gain,
        round(2 * sqrt(greatest(0,
            early * (1 - early) / 2 * sum(students * (2 * (opportunity - 4) - 1)) + late * (1 - late) * sum(students)
        )) / sum(students), 6) as gain_margin
    from snapshot.learning_curves
    where opportunity >= 5
    group by concept_id
)

select
    concept_id, concept_name, students, attempts, starting_share, gain, gain_margin,
    case
        when students >= 10 and starting_share >= $mastered_from then 'already_known'
        when coalesce(lasting_students, 0) < 30 then 'too_little_evidence'
        when gain < 0.05 and gain + gain_margin < 0.1 then 'flat'
        when gain > gain_margin then 'rising'
        else 'unclear'
    end as curve,
    curve = 'flat' as is_flat,
    coalesce(surplus_attempts, 0) / greatest(attempts, 1) as share_after_mastery,
    coalesce(surplus_attempts, 0) / students as attempts_after_mastery,
    students >= 10 and share_after_mastery >= 0.5 and attempts_after_mastery >= $min_attempts + 5 as is_overpractised
from reach
left join surplus using (concept_id)
left join starts using (concept_id)
left join gains using (concept_id)
order by concept_id
