-- The record of runs.

-- name: warn
insert into run_warnings values ($run_id, $warning)

-- name: close_killed_runs
update runs set status = 'failed', error = 'killed before it ended' where status = 'running'

-- name: start_run
insert into runs (status, started_at) values ('running', now()) returning run_id

-- name: record_stage
insert into run_stages values ($run_id, $stage, $start, $seconds)

-- name: finish_run
update runs set status = $status, finished_at = now(), error = $error where run_id = $run_id

-- name: last_run_of_stage
select max(run_id) from run_stages where stage = $stage

-- name: has_features
select exists (from built_from)

-- name: unscored_model
select max(model_id) from model_decisions
where decision <> 'rejected' and model_id is distinct from previous_model_id
    and decided_at > (select arg_max(started_at, run_id) from run_stages where stage = 'score')
    and run_id is distinct from (select max(run_id) from run_stages where stage = 'score')
