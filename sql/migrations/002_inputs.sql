-- Facts, which accumulate.

-- One row per attempt and concept; an attempt with no concept has one row, with a null.
create table logged_attempts (
    attempt_id bigint not null, -- shared by an attempt's rows; rises in file order
    student_id text not null,
    item_id text not null, -- the concept, where the log names no item
    concept_id text,
    is_correct boolean not null,
    answered_at timestamptz,
    position double,
    event_id text
);

-- One row per answer.
create table answers (
    answer_id text not null,
    question_id text not null,
    student_id text,
    answered_at timestamptz,
    text text not null
);

-- One row per answer and rater.
create table ratings (
    answer_id text not null,
    rater_id text,
    score double not null
);

-- Reference data, which mirrors its folder.

-- One row per item of the curriculum script.
create table script_items (
    script_item_number integer not null, -- unique, in file order
    question_id text not null,
    kind text not null,
    text text not null,
    aspect_id text,
    topic text,
    difficulty text,
    concept_id text,
    max_score double
);

-- One row per paragraph of course text.
create table corpus_paragraphs (
    paragraph_number integer not null, -- unique, in file order
    subcorpus text not null, -- the subfolder of data/corpus, or ''
    text text not null
);

-- One row per item and concept.
create table item_concepts (
    item_id text not null,
    concept_id text not null,
    concept_name text
);

-- One row per student and class.
create table roster (
    student_id text not null,
    class_id text,
    school_id text
);

-- One row per student and further column of the roster.
create table roster_subgroups (
    student_id text not null,
    attribute text not null,
    value text not null
);
