-- One row per answer: what its wording shows, beside the script and the other answers.
create table answer_findings (
    answer_id text not null,
    wording_flags text,
    resembles_answer_id text,
    cluster_number integer,
    is_typical boolean not null, -- of its cluster
    fingerprint text -- of its question's finding_inputs; the row stays while that does
);

-- One row per graded answer, as the last scoring left it, with a hash of each thing that may change it.
create table standing_grades (
    answer_id text not null,
    question_id text not null,
    student_id text,
    score double,
    predicted_score double,
    human_score double,
    max_score double,
    confidence double,
    needs_review boolean not null,
    flags text,
    model_id integer,
    answer_hash text not null,
    script_hash text,
    ratings_hash text,
    settings_hash text not null
);

-- One row per answer and run that changed its grade.
create table grade_changes (
    answer_id text not null,
    question_id text not null,
    run_id integer not null,
    cause text not null,
    previous_score double,
    score double,
    predicted_score double,
    human_score double,
    max_score double,
    model_id integer
);

-- One row per question, and per question and subgroup.
create table rater_agreement (
    question_id text not null,
    attribute text, -- null for the whole question
    subgroup text,
    answers bigint not null,
    rated_answers bigint not null,
    r double,
    qwk double,
    mean_difference double,
    twice_rated_answers bigint not null,
    raters_r double,
    raters_qwk double,
    verdict text not null,
    reason text not null
);
