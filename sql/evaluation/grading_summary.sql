-- One row: what an evaluation of grading rests on, and the settings to use with the whole corpus.
with rater_pairs as (
    select corr(one.share, other.share) as r, count(*) as shared
    from rating_shares as one
    inner join rating_shares as other on one.answer_id = other.answer_id and one.rater_id < other.rater_id
    group by one.rater_id, other.rater_id
    having shared >= 5 and min(one.share) < max(one.share) and min(other.share) < max(other.share)
),

-- A cell's merit is the mean r of both measures at its threshold and the two beside it, so that a plateau beats a spike.
merits as (
    select
        dimensions,
        threshold,
        avg(coalesce(compatibility_r, 0) + coalesce(completeness_r, 0))
            over (partition by dimensions order by threshold rows between 1 preceding and 1 following) / 2 as merit
    from grading_evaluation
    where specific_thirds + general_thirds = (select max(specific_thirds + general_thirds) from grading_evaluation)
),

best as (
    select max(merit) as best_merit, (1 - best_merit * best_merit) / sqrt($answers - 1) as standard_error from merits
),

-- Fewer dimensions win unless more gain a standard error. None wins unless it beats chance.
recommended as (
    select dimensions as recommended_dimensions, threshold as recommended_threshold
    from merits, best
    where merit >= best_merit - standard_error and best_merit > 2 * standard_error
    order by dimensions, merit desc, abs(threshold - 0.5), threshold
    limit 1
)

select
    $answers as answers,
    raters_r,
    case
        when raters_r is not null then null
        when (select count(distinct rater_id) from rating_shares) < 2 then 'there is only one rater'
        else 'no two raters share five answers with scores that vary'
    end as raters_reason,
    nullif($specific, '') as specific_subcorpora,
    nullif($general, '') as general_subcorpora,
    case
        when $specific = '' then 'corpus size and balance: data/corpus has no text'
        when $general = '' then 'balance: it needs a specific and a general subfolder in data/corpus'
    end as skipped,
    recommended.*
from (select round(sum(r * shared) / sum(shared), 6) as raters_r from rater_pairs)
left join recommended on true
