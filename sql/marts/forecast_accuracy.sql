-- tags: since_last_night
-- One row per test that has been sat: how good its forecasts were.
--
-- assessment_id: The test.
-- students: How many students have a row in forecast_results.
-- mean_error: The mean distance of a result from its forecast, as a share of the marks.
-- bias: The mean forecast less the mean result. Above 0, the forecasts were too high.
-- interval_coverage: The share of results that lay within their interval. It should be 0.8 or a little more.
-- expected_pass_rate: The mean of p_pass.
-- pass_rate: The share of students who passed.
select
    assessment_id,
    count(*)::integer as students,
    round(avg(abs(expected_share - share)), 6) as mean_error,
    round(avg(expected_share - share), 6) as bias,
    round(avg((share between share_low and share_high)::integer), 6) as interval_coverage,
    round(avg(p_pass), 6) as expected_pass_rate,
    round(avg(has_passed::integer), 6) as pass_rate
from snapshot.forecast_results
group by assessment_id
order by assessment_id
