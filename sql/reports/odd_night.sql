-- One row per thing that is odd about tonight: all that was read since the previous publication.
-- The thresholds are wide, so that a weekend or a hard topic is not odd.
with previous as (
    select max(run_id) as published_run_id from runs where status = 'published'
),

delivered as (
    select
        delivery_of(attempt_id) as delivery_id, item_key, count(*) as attempts, count_if(is_correct) as correct_attempts
    from attempts
    group by all
),

dated as (
    select if(run_id > published_run_id, $run_id, run_id) as night, delivered.*
    from delivered
    inner join deliveries using (delivery_id)
    cross join previous
),

nights as (
    select night, sum(attempts)::bigint as attempts, sum(correct_attempts)::bigint as correct_attempts
    from dated
    group by night
),

tonights_items as (
    select
        sum(attempts) filter (night = $run_id) as attempts,
        sum(correct_attempts) filter (night < $run_id) / sum(attempts) filter (night < $run_id) as earlier_share
    from dated
    group by item_key
    having bool_or(night = $run_id)
),

usual as (
    select
        count(*) as usual_nights,
        min(attempts) as fewest_attempts,
        sum(attempts) as usual_attempts,
        sum(correct_attempts) / sum(attempts) as usual_share
    from (from nights where night < $run_id order by night desc limit 7)
),

-- A few items, or ones that were always easy or hard, explain an unusual share.
expected as (
    select count(*) as items, sum(attempts * coalesce(earlier_share, usual_share)) / sum(attempts) as expected_share
    from tonights_items, usual
),

tonight as (
    select attempts, correct_attempts / attempts as share, usual.*, expected.*
    from nights, usual, expected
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
where least(attempts, usual_attempts) >= 100 and items >= 5
    and least(abs(share - usual_share), abs(share - expected_share)) > 0.2
union all
select format('New attempts fell to {}, from at least {} on each of the last {} nights that had any.', attempts,
    fewest_attempts, usual_nights)
from tonight
where usual_nights >= 3 and fewest_attempts >= 100 and attempts < fewest_attempts / 4
