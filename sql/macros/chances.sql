-- The chance of a right answer to an item that has not been set, from the published figures of the mastery model.
-- Forecasts, next practice and the command predict all use it. Skills and difficulties are in logits.
-- models/tracing/mastery/chance.go is its twin for services, and a test holds the two together.

-- This flattens the logistic curve as averaging over a normal belief does. The model uses the same constant.
create or replace macro flattening(variance) as sqrt(1 + 0.33 * variance);
create or replace macro share_at(guess, skill) as guess + (1 - guess) / (1 + exp(-skill));
create or replace macro skill_at(guess, share) as
    -ln(1 / least(greatest((share - guess) / (1 - guess), 1e-6), 1 - 1e-6) - 1);

-- How many standard deviations lie between a mean and either end of its 80% interval.
create or replace macro deviations_to_decile() as 1.2816;

-- The variance of a sum over a student's concepts. Their errors have a part in common, as they share an ability.
create or replace macro variance_of_sum(sum_of_spreads, sum_of_squares) as 0.2 * sum_of_spreads ^ 2 + 0.8 * sum_of_squares;

-- One row per row of pairs, and concept: the pair's concept_id, or else each of its item's. The other arguments name
-- tables with the columns of mastery, student_abilities, concept_parameters and item_parameters.
-- On a concept that they have not tried, a student stands where their ability puts a beginner.
create or replace macro chances_of(pairs, masteries, abilities, concepts, items) as table
with concept_priors as (
    select
        concept_id, start + class_change + learner_share * prior_leap * leap as start, ability_loading as loading,
        spread ^ 2 + learner_share * prior_leap * (1 - learner_share * prior_leap) * leap ^ 2 as variance,
        guess, dispersion, ability_spread
    from query_table(concepts)
),

usual as (
    select
        coalesce(avg(start), 0) as start, coalesce(avg(variance) + var_pop(start), 1) as variance,
        coalesce(avg(guess), 0) as guess, coalesce(avg(dispersion), 1) as dispersion,
        coalesce(avg(ability_spread), 1) as ability_spread
    from concept_priors
),

known_items as (
    select
        item_id, list(concept_id) as concept_ids, avg(difficulty) as difficulty, avg(difficulty_spread) as spread,
        bool_or(is_partial) as is_partial, max(attempts) as attempts
    from query_table(items)
    where item_id in (select item_id from query_table(pairs))
    group by item_id
),

asked as (
    select
        pair.* replace (unnest(if(pair.concept_id is null, coalesce(concept_ids, [null]), [pair.concept_id])) as concept_id),
        known_items.difficulty, known_items.spread as item_spread, known_items.is_partial, known_items.attempts as item_attempts
    from query_table(pairs) as pair
    left join known_items using (item_id)
),

skills as (
    select
        asked.*, usual.guess, usual.dispersion,
        own.mastery is not null as has_tried, student.ability is not null as has_worked,
        if(has_tried,
            ((skill_at(usual.guess, mastery_high) - skill_at(usual.guess, mastery_low)) / 2 / deviations_to_decile()) ^ 2,
            coalesce(prior.variance, usual.variance)
                + (coalesce(loading, 1) * coalesce(student.ability_spread, usual.ability_spread)) ^ 2
        ) as skill_variance,
        if(has_tried,
            skill_at(usual.guess, own.mastery) * flattening(skill_variance),
            coalesce(prior.start, if(asked.concept_id is null and difficulty is not null, 0, usual.start))
                + coalesce(loading, 1) * coalesce(student.ability, 0)
        ) as skill
    from asked
    left join query_table(masteries) as own using (student_id, concept_id)
    left join query_table(abilities) as student using (student_id)
    left join concept_priors as prior using (concept_id)
    cross join usual
)

select
    *,
    skill - coalesce(difficulty, 0) as lead,
    share_at(guess, lead / flattening(skill_variance + coalesce(item_spread, 0) ^ 2)) as chance,
    (share_at(guess, lead + sqrt(skill_variance)) - share_at(guess, lead - sqrt(skill_variance))) / 2 as chance_spread
from skills;
