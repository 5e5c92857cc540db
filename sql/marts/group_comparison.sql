-- tags: summary
-- One row per school and subgroup of the roster, and one for everyone: their mastery, and how well
-- the model predicts them. Empty without a roster. Every figure of a row rests on the same students:
-- those on the roster with two attempts or more and, if the log has concepts, a mastery. The model's figures use
-- all their attempts but the first, trained on or not, since only a tenth of students are held
-- out: compare them between groups, and take the model's own quality from model_metrics.
-- Protected: no figure rests on under ten students, and no group under ten is named. Such groups
-- are pooled as (others), with the next smallest if they come to under ten, so the total less the
-- other rows shows no fewer. Where a row differs by one to nine students from any sum of another
-- attribute's rows, the attribute later in the alphabet is suppressed whole; school_id never is.
-- Not protected: sums of several rows on both sides, or across three attributes; the change between
-- two publications; what a figure near 0 or 1 says of every member; and matching these figures
-- against the tables that name students, which hold no subgroups but are not anonymous.
--
-- attribute: everyone, school_id, or a further column of the roster.
-- subgroup: The value that these students share. (no value) is those with none;
--   (under ten) stands for all the small groups; (others) is the suppressed rows together.
--   A student of several schools counts in the first by name.
-- is_suppressed: Whether the figures are withheld, and so null.
-- students: How many students are behind the figures.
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
    select student_id, attribute, subgroup, pool from pools_of(compared)
    union all
    select student_id, 'everyone', 'everyone', if(count(*) over () >= 10, 'everyone', null) from compared
),

masteries as (
    select
        attribute, pool,
        count(*)::integer as students,
        round(avg(mastery), 3) as mean_mastery,
        round(avg(mastered_share), 3) as mastered_share
    from memberships
    join compared using (student_id)
    where pool is not null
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
        round(sum(rights * wrongs_below) / nullif(sum(rights) * sum(wrongs), 0), 3) as auc,
        round(sum(if(bin >= 50, rights, wrongs)) / sum(rights + wrongs), 3) as accuracy,
        round(sum(expected - rights) / sum(rights + wrongs), 3) + 0 as calibration_gap -- adding 0 unsigns a zero
    from (select *, sum(wrongs) over (partition by attribute, pool order by bin) - wrongs / 2 as wrongs_below from bins)
    group by attribute, pool
),

labels as (
    select attribute, subgroup from memberships
    union
    select attribute, pool from masteries
)

select
    labels.attribute, subgroup,
    students is null as is_suppressed,
    students, mean_mastery, mastered_share, auc, accuracy, calibration_gap
from labels
left join (from masteries join accuracies using (attribute, pool)) as figures
    on figures.attribute = labels.attribute and pool = subgroup
order by labels.attribute <> 'everyone', labels.attribute, subgroup
