-- One row: the mean correlation between two raters, each pair weighted by the answers that it shares.
with pairs as (
    select corr(one.share, other.share) as r, count(*) as answers
    from rating_shares as one
    inner join rating_shares as other on one.answer_id = other.answer_id and one.rater_id < other.rater_id
    group by one.rater_id, other.rater_id
    having answers >= 5 and min(one.share) < max(one.share) and min(other.share) < max(other.share)
)

select
    round(sum(r * answers) / sum(answers), 6) as raters_r,
    case
        when raters_r is not null then null
        when (select count(distinct rater_id) from rating_shares) < 2 then 'there is only one rater'
        else 'no two raters share five answers with scores that vary'
    end as raters_reason
from pairs
