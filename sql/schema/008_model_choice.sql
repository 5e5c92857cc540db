alter table models add column is_pinned boolean default false;
alter table models add column is_pruned boolean default false; -- its content is gone; its record stays

-- The marts of the same names describe the columns.
create sequence decision_ids;
create table model_decisions (
    decision_id integer not null default nextval('decision_ids'),
    decided_at timestamptz not null default now(),
    run_id integer,
    task text not null,
    model_id integer not null,
    previous_model_id integer,
    decision text not null,
    reason text not null,
    attempts bigint,
    log_loss double,
    previous_log_loss double
);

create table model_drift (
    run_id integer not null,
    model_id integer not null,
    last_attempt_id bigint not null, -- the next measure starts after it
    attempts bigint not null,
    log_loss double,
    auc double,
    accuracy double,
    calibration_error double
);

-- One row per task: the newest model, older than the one in use, that was once in use itself.
create view rollback_targets as
select earlier.task, max(earlier.model_id) as model_id
from models as earlier
join models as in_use on in_use.task = earlier.task and in_use.is_in_use and in_use.model_id > earlier.model_id
where not earlier.is_pruned and earlier.model_id in (select model_id from model_decisions where decision in ('promoted', 'pinned'))
group by earlier.task;
