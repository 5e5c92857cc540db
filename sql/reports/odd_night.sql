-- One row per thing that is odd about tonight: all that was read since the previous publication.
-- The thresholds are wide, so that a weekend or a hard topic is not odd.
with previous as (
    select max(run_id) as published_run_id from runs where status = 'published'
),

delivered as (
    select delivery_of(attempt_id) as delivery_id, count(*) as attempts, count_if(is_correct) as correct_attempts
    from attempts
    group by all
),

nights as (
    select
        if(run_id > published_run_id, $run_id, run_id) as night,
        sum(attempts)::bigint as attempts,
        sum(correct_attempts)::bigint as correct_attempts
    from delivered
    inner join deliveries using (delivery_id)
    cross join previous
    group by all
),

usual as (
    select
        count(*) as usual_nights,
        min(attempts) as fewest_attempts,
        sum(attempts) as usual_attempts,
        sum(correct_attempts) / sum(attempts) as usual_share
    from (from nights where night < $run_id order by night desc limit 7)
),

tonight as (
    select attempts, correct_attempts / attempts as share, usual.*
    from nights, usual
    where night = $run_id
)

select 'No new rows have arrived since the previous publication.' as warning
from previous
where exists (from run_stages where stage = 'ingest' and run_id > published_run_id)
    and not exists (
        from deliveries
        where run_id > published_run_id and rows_read > rows_duplicate + rows_skipped + rows_rejected
    )
union all
select format('{:.0f}% of the {} new attempts are correct, against {:.0f}% on recent nights.', 100 * share, attempts,
    100 * usual_share)
from tonight
where least(attempts, usual_attempts) >= 100 and abs(share - usual_share) > 0.2
union all
select format('New attempts fell to {}, from at least {} on each of the last {} nights that had any.', attempts,
    fewest_attempts, usual_nights)
from tonight
where usual_nights >= 3 and fewest_attempts >= 100 and attempts < fewest_attempts / 4
