-- What each run did, and the models that it stored.
create sequence run_ids;
create table runs (
    run_id integer primary key default nextval('run_ids'),
    status text not null, -- running, published, done (nothing to publish) or failed
    started_at timestamptz not null,
    finished_at timestamptz,
    error text
);

create table run_stages (
    run_id integer not null,
    stage text not null,
    started_at timestamptz not null,
    seconds double not null
);

create sequence model_ids;
create table models (
    model_id integer primary key default nextval('model_ids'),
    task text not null, -- tracing or grading
    name text not null,
    settings json not null,
    data_fingerprint text not null,
    is_in_use boolean not null,
    run_id integer, -- null if it was imported
    trained_at timestamptz not null
);

-- A model's encoded form, in pieces: rows this large would slow every update of models.
create table model_parts (
    model_id integer not null,
    part_number integer not null,
    content blob not null using compression uncompressed
);

create table model_metrics (
    model_id integer not null,
    split text not null,
    metric text not null,
    value double,
    reason text -- why value is null
);
