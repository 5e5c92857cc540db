-- What was odd about a run, though not wrong.
create table run_warnings (
    run_id integer not null,
    warning text not null
);
