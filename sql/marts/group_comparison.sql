-- tags: summary
-- One row per school and subgroup of the roster, and one for everyone: their mastery, and how well
-- the model predicts them. Empty without a roster. Every figure of a row rests on the same students:
-- those on the roster with two attempts or more and, if the log has concepts, a mastery. The model's figures use
-- all their attempts but the first, trained on or not, since only a tenth of students are held
-- out: compare them between groups, and take the model's own quality from model_metrics.
-- The figures of everyone and of schools are exact. Those of subgroups are estimates, which keep any student's
-- value in doubt: a third of the students are counted under a value drawn at random, and the figures are corrected
-- for that and rounded. That adds an error of about 0.03 to mean_mastery in a group of 30, and 0.01 in one of 300.
--
-- attribute: everyone, school_id, or a further column of the roster.
-- subgroup: The value that these students share. (no value) is those with none, and (others) the groups of under 30
--   together. (withheld) stands for an attribute that lacks two groups of 30. A student of several schools counts in
--   the first by name.
-- is_suppressed: Whether the figures are withheld, and so null.
-- students: How many students are behind the figures; for a subgroup, an estimate to the nearest ten.
-- mean_mastery: The mean, over students, of their mean mastery of the concepts that they have tried.
-- mastered_share: The mean, over students, of the share of those concepts that they have mastered.
-- auc: The chance that a right answer had a higher p_correct than a wrong one, with p_correct in
--   steps of 0.01: 0.5 is guessing. Null if the answers are all right or all wrong.
-- accuracy: The share of attempts whose likelier outcome happened.
-- calibration_gap: Mean p_correct less the share correct: above 0, the model expects too much of them.
with standings as (
    select student_id, avg(mastery) as mastery, avg((level = 'mastered')::integer) as mastered_share
    from snapshot.mastery
    where exists (from snapshot.roster)
    group by student_id
),

compared as (
    select '' as scope, student_id, mastery, mastered_share
    from snapshot.predictions
    left join standings using (student_id)
    semi join snapshot.roster using (student_id)
    where attempt_number = 2 and (mastery is not null or not exists (from standings))
),

memberships as (
    select student_id, attribute, pool, is_shown from pools_of(compared)
    union all
    select student_id, 'everyone', 'everyone', true from compared
),

masteries as (
    select
        attribute, pool,
        bool_and(is_shown) as is_shown, count(*) as students, avg(mastery) as mean_mastery, avg(mastered_share) as mastered_share
    from memberships
    join compared using (student_id)
    group by attribute, pool
),

-- Students who share every pool are counted together, so each attempt is read once, not once an attribute.
profiles as (
    select student_id, bit_xor(hash(hash(attribute, pool))) as profile
    from memberships
    group by student_id
),

profile_bins as (
    select
        profile,
        floor(100 * p_correct)::integer as bin,
        count_if(is_correct) as rights,
        count(*) as attempts,
        sum(p_correct) as expected
    from snapshot.predictions
    join profiles using (student_id)
    where attempt_number > 1
    group by profile, bin
),

bins as (
    select attribute, pool, bin, sum(rights) as rights, sum(attempts - rights) as wrongs, sum(expected) as expected
    from profile_bins
    join (select distinct profile, attribute, pool from memberships join profiles using (student_id)) using (profile)
    group by attribute, pool, bin
),

accuracies as (
    select
        attribute, pool,
        sum(rights * wrongs_below) / nullif(sum(rights) * sum(wrongs), 0) as auc,
        sum(if(bin >= 50, rights, wrongs)) / sum(rights + wrongs) as accuracy,
        sum(expected - rights) / sum(rights + wrongs) as calibration_gap
    from (select *, sum(wrongs) over (partition by attribute, pool order by bin) - wrongs / 2 as wrongs_below from bins)
    group by attribute, pool
),

figures as (
    from masteries join accuracies using (attribute, pool)
)

select
    own.attribute, own.pool as subgroup,
    not own.is_shown as is_suppressed,
    if(own.is_shown, if(is_exact(own.attribute), own.students, round(own.students, -1)), null)::integer as students,
    shown_figure(own.is_shown, own.attribute, own.mean_mastery, overall.mean_mastery, 0) as mean_mastery,
    shown_figure(own.is_shown, own.attribute, own.mastered_share, overall.mastered_share, 0) as mastered_share,
    shown_figure(own.is_shown, own.attribute, own.auc, overall.auc, 0) as auc,
    shown_figure(own.is_shown, own.attribute, own.accuracy, overall.accuracy, 0) as accuracy,
    shown_figure(own.is_shown, own.attribute, own.calibration_gap, overall.calibration_gap, -1) as calibration_gap
from figures as own
cross join (from figures where attribute = 'everyone' and pool = 'everyone') as overall
order by own.attribute <> 'everyone', own.attribute, subgroup
