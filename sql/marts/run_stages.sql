-- tags: ledger
-- One row per run and stage that it completed.
--
-- run_id: The run, as in runs.
-- stage: ingest, features, train, score or reports.
-- started_at: When the stage began.
-- seconds: How long it took. For the reports stage that made this publication, how long it
--   had taken when this table was written.
with publishing as (
    select
        run_id,
        coalesce(max(run_stages.started_at + to_seconds(seconds)), max(runs.started_at)) as started_at
    from runs
    left join run_stages using (run_id)
    where status = 'running'
    group by run_id
)

select run_id, stage, started_at, seconds from run_stages
union all
select run_id, 'reports', started_at, epoch(now()) - epoch(started_at) from publishing
order by run_id, started_at
