-- tags: by_student
-- One row per student and concept that they have tried, or on which a person has marked their written answer:
-- what they know, how sure that is, and on what evidence.
--
-- student_id: The student, as the log names them.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- mastery: The share of the marks that the student would earn, on the day as_of, on a new item of ordinary
--   difficulty on the concept. It rests on all their work, on other concepts too.
-- mastery_low: The 10th percentile of that share. The true one lies from here to mastery_high four times in five.
-- mastery_high: The 90th percentile.
-- level: struggling, learning or mastered, by the thresholds in the settings. It is too_little_evidence if attempts
--   and marked_answers come to under mastery.min_attempts, or to under mastery.stuck_attempts with an interval
--   wider than mastery.widest_interval.
-- attempts: The student's attempts on the concept.
-- correct_attempts: How many of them earned full marks.
-- marked_answers: Their written answers on the concept that a person has marked.
-- mean_credit: The mean share of the marks over those attempts and answers, as a gradebook would show it.
-- last_answered_at: The time of the latest, if the files say.
-- faded_by: How much mastery has fallen since then.
-- as_of: The day of the latest work in the data, in the setting timezone. A date far beyond the rest, as when one is
--   mistyped, does not count. Null if no work has a time.
-- model_id: The model that estimated the mastery.
with faded as (
    select
        mastery_estimates.* exclude (mastery, low, high),
        exp(-fall * coalesce(faded, 0)) as kept, -- fading lowers the logit, which is to multiply the odds
        mastery::double as unfaded,
        if(kept = 1, unfaded, kept * unfaded / (kept * unfaded + 1 - unfaded)) as faded_mastery,
        if(kept = 1, low, kept * low / (kept * low + 1 - low)) as mastery_low,
        if(kept = 1, high, kept * high / (kept * high + 1 - high)) as mastery_high
    from mastery_estimates
    left join fading using (last_day)
    where in_slice(student_id, $slice)
)

select
    student_id, concept_id, concept_name, faded_mastery as mastery, mastery_low, mastery_high,
    case
        when attempts + marked_answers < $min_attempts then 'too_little_evidence'
        when attempts + marked_answers < $stuck_attempts and mastery_high - mastery_low > $widest_interval
            then 'too_little_evidence'
        when faded_mastery < $struggling_below then 'struggling'
        when faded_mastery < $mastered_from then 'learning'
        else 'mastered'
    end as level,
    attempts, correct_attempts, marked_answers, round(mean_credit, 6) as mean_credit, last_answered_at,
    unfaded - faded_mastery as faded_by,
    date '1970-01-01' + as_of_day as as_of,
    model_id
from faded
left join concept_names using (concept_id)
cross join mastery_scored
order by student_id, concept_id
