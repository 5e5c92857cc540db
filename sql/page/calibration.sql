-- One row per tenth of the stated chance, over attempts that the model was not fitted to.
-- Each student's first is left out, as in model_metrics.
select
    0::bigint as page,
    round(100 * avg(p_correct), 1) as expected,
    round(100 * avg(is_correct::integer), 1) as observed,
    count(*) as attempts
from snapshot.predictions
where split <> 'fit' and attempt_number > 1
group by least(floor(10 * p_correct), 9)
order by expected
