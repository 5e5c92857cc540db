-- One row: when the attempts were last numbered anew, and how far they have changed since.
create table numbering (
    run_id integer not null,
    items integer not null, -- that there were then
    changed_rows bigint not null, -- of the log
    last_attempt_id bigint, -- that is numbered now
    marks_run_id integer not null, -- the last run in which the marked answers had moved far
    marks bigint not null -- that there were then
);
insert into numbering values (0, 0, 0, null, 0, 0);

-- One row per split, answer and finely rounded logit: how many of attempt_scores have them.
create table tracing_outcomes (
    split integer not null,
    step float,
    is_correct boolean not null,
    attempts bigint not null
);

-- One row per student and slice of the publication that is being written. It is empty between runs.
create table sliced_students (
    slice integer not null,
    student_id text not null,
    student_key integer
);
