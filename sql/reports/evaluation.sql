-- One row, if tracing has been evaluated: when and how, and whether the logs have changed since.
select
    evaluated_at, folds, rounds, students,
    (select any_value(value)::bigint from snapshot.tracing_evaluation where metric = 'attempts') as attempts,
    data_fingerprint is distinct from (select fingerprint from attempt_totals) as is_stale
from snapshot.evaluations
where task = 'tracing'
