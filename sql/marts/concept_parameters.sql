-- tags: reference
-- One row per concept that the mastery model was fitted to: its parameters. Skills and their moves are in logits, so a
-- skill of s earns guess + (1 - guess) / (1 + exp(-s)) of the marks on an ordinary item. With little work on a concept,
-- they stay close to those of the others.
--
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- start: The skill of a student of average ability, when work on the concept began.
-- class_change: How far everyone's skill has moved since, besides the gains below: by lessons, holidays and the like.
-- spread: The standard deviation of first skills, among students of the same ability.
-- ability_loading: How much of a student's general ability shows in the concept; 1 is usual.
-- gain: What a learner gains from each attempt.
-- early_gain: A further gain from the first attempt; half of it comes from the second, a third from the third, and so on.
-- day_gain: What a learner gains from one day of work to the next.
-- wander: The standard deviation of a learner's move after an attempt.
-- prior_leap: The chance that a learner has made the leap before their first attempt, like the prior of BKT.
-- leap_chance: The chance that a learner makes it after an attempt, like the learning rate of BKT.
-- leap: How much skill the leap adds.
-- reversion: The share by which skill returns toward its start after each attempt.
-- interference: The further share after much work on other concepts.
-- streak: How much the credit of the last few answers carries over to the next, on the same day.
-- guess: The share of the marks that comes with no skill. The same for every concept, as are the last four.
-- dispersion: The variance of partial credit, as a share of that of right or wrong: an answer marked in parts counts
--   as 1 / dispersion answers.
-- learner_share: The share of students who learn from practice.
-- ability_spread: The standard deviation of ability.
-- faded_in_30_days: The share of what a student gained that is lost in 30 days without work on the concept.
-- faded_in_90_days: The same in 90 days.
-- model_id: The model, as in models.
select concept_id, concept_name, concept_parameters.* exclude (concept_id), model_id
from concept_parameters
left join concept_names using (concept_id)
cross join mastery_scored
order by concept_id
