-- The latest evaluation of each task. The marts of the same names describe the columns. They hold
-- ids and not keys, which change from night to night.
create table evaluations (
    task text not null,
    run_id integer not null,
    evaluated_at timestamptz not null,
    folds integer,
    rounds integer,
    students integer,
    data_fingerprint text not null
);

create table tracing_evaluation (
    model text not null,
    metric text not null,
    value double,
    low double,
    high double,
    reason text
);

create table evaluation_mastery (
    student_id text not null,
    attempt_number integer not null,
    concept_id text not null,
    concept_name text,
    is_correct boolean not null,
    mastery double not null,
    model text not null
);

create table concept_relevance (
    concept_id text not null,
    concept_name text,
    concept_attempts integer not null,
    related_concept_id text not null,
    related_concept_name text,
    relevance double not null,
    rank integer,
    model text not null
);
