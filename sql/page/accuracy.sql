-- One row per test that has been sat: how good its forecasts were.
select
    0::bigint as page, left(assessment_id, $name_limit) as test, students, round(100 * mean_error)::integer as error,
    round(100 * interval_coverage)::integer as coverage, round(100 * expected_pass_rate)::integer as expected,
    round(100 * pass_rate)::integer as passed
from snapshot.forecast_accuracy
order by assessment_id
limit $list_limit
