-- One row: what the comparison of tracing models rests on.
select
    students, value::bigint as attempts, folds, rounds,
    (select coalesce(string_agg(distinct reason, '; '), 'none') from tracing_evaluation) as undefined_figures
from evaluations, tracing_evaluation
where task = 'tracing' and metric = 'attempts'
limit 1
