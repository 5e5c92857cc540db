-- tags: summary
-- One row per item: whether strong students do worse on it than weak ones, as when its key is
-- wrong. Only a student's first attempt at an item is compared. Their strength is how far they beat
-- the usual share of the marks on their other items, of which they need five; it owes nothing to the
-- model, which learns a wrong key as it would any other.
--
-- item_id: The item; the concept, where the log names no item.
-- attempts: All attempts at it.
-- correct_share: The share of the marks that they earned.
-- students: How many students with a strength tried it.
-- strong_correct_share: The share of the marks among those who do better than usual on other items.
-- weak_correct_share: The share among the rest.
-- discrimination: The correlation of the marks with strength. It is above 0 for a sound item,
--   however hard. Null if either does not vary.
-- is_suspect: Strong students do worse than weak ones, and discrimination is under -0.05 and so low
--   that chance would put any of the items there in under one project in twenty. It takes 20
--   students, who between them earned five answers' marks and lost five.
with totals as (
    select item_id, hash(item_id) as item, count(*) as attempts, round(avg(credit), 9) as correct_share
    from snapshot.predictions
    group by item_id
),

-- This is nearly as long as the log, so its rows are kept narrow: hashes for ids, and the first
-- outcome, in millionths, as the lowest bits of a minimum.
tries as (
    select
        hash(student_id) as student, hash(item_id) as item,
        (min((attempt_number::bigint << 20) | (1e6 * credit)::bigint) & 1048575) / 1e6 as outcome
    from snapshot.predictions
    group by student, item
),

-- Each student counts once, or a bot's thousands of attempts would set what is usual.
usual as (
    select item, round(avg(outcome), 9) as usual_share from tries group by item
),

records as (
    select student, count(*) - 1 as other_items, round(sum(outcome - usual_share), 9) as lead
    from tries
    join usual using (item)
    group by student
    having other_items >= 5
),

-- Nobody counts as stronger or weaker than one student in twenty is, or one who knew every key could outweigh a class.
bounds as (
    select quantile_cont(lead / (other_items + 5), 0.05) as weakest, quantile_cont(lead / (other_items + 5), 0.95) as strongest
    from records
),

-- Five more items at the usual share keep a short record from looking extreme.
strengths as (
    select item, outcome, least(greatest((lead - (outcome - usual_share)) / (other_items + 5), weakest), strongest) as strength
    from tries
    join usual using (item)
    join records using (student)
    cross join bounds
),

contrasts as (
    select
        item,
        count(*) as compared,
        least(sum(outcome), sum(1 - outcome)) as rarer_outcomes,
        round(avg(outcome) filter (strength > 0), 6) as strong_correct_share,
        round(avg(outcome) filter (strength <= 0), 6) as weak_correct_share,
        round(nullif(corr(outcome, strength), 'nan'), 6) as discrimination
    from strengths
    group by item
)

-- By chance, r·√(n − 1) is nearly normal, and falls below −√(2 ln 4m) under once in 20m times.
select
    item_id, attempts, correct_share,
    coalesce(compared, 0)::integer as students,
    strong_correct_share, weak_correct_share, discrimination,
    coalesce(
        compared >= 20 and rarer_outcomes >= 5
            and strong_correct_share < weak_correct_share and discrimination < -0.05
            and discrimination * sqrt(compared - 1) < -sqrt(2 * ln(4 * greatest(count_if(compared >= 20) over (), 1))),
        false
    ) as is_suspect
from totals
left join contrasts using (item)
order by item_id
