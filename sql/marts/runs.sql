-- tags: ledger
-- One row per run of the nightly job, up to the one that made this publication.
--
-- run_id: The run's number; later runs have higher ones.
-- status: published, done (a single stage, which published nothing) or failed.
-- started_at: When the run began.
-- finished_at: When it ended; null if it was killed. For the run that made this
--   publication, when this table was written.
-- error: Why the run failed.
select
    run_id,
    -- The open run is the one publishing: nobody reads this row unless it succeeds.
    if(status = 'running', 'published', status) as status,
    started_at,
    if(status = 'running', now(), finished_at) as finished_at,
    error
from runs
order by run_id
