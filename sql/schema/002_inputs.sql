-- One row per version of an input file. A row_id anywhere in the store is the row's delivery_id
-- times 2^32 plus a number that rises in file order: its line, unless displaced_rows gives another.
create table deliveries (
    delivery_id integer not null,
    folder text not null,
    path text not null, -- from the project folder
    format text, -- the container or platform; null if none was recognised
    columns text, -- a line for each meaning given: its name, a tab, and the file's columns
    fingerprint text not null, -- of the content and, for reference data, the settings
    timezone text, -- given to times that carry no zone; null if the file has none
    is_present boolean not null, -- this version is in the folder now
    problem text, -- why the whole file was set aside
    problem_line bigint,
    rows_read bigint not null,
    rows_duplicate bigint not null,
    rows_skipped bigint not null,
    rows_rejected bigint not null,
    run_id integer not null
);

-- One row per row set aside.
create table rejections (
    row_id bigint not null,
    reason text not null
);

-- One row per row whose number is not its line, as when one line gives several rows.
create table displaced_rows (
    displaced_id bigint not null, -- its row_id
    true_line bigint not null
);

create macro delivery_of(row_id) as (row_id >> 32)::integer;
create macro line_of(row_id) as coalesce((select any_value(true_line) from displaced_rows where displaced_id = row_id), row_id & 4294967295);

-- Facts, which accumulate.

-- One row per attempt and concept; an attempt with no concept has one row, with a null.
create table logged_attempts (
    attempt_id bigint not null, -- shared by an attempt's rows: the row_id of the first, so it rises in file order
    student_id text not null,
    item_id text not null, -- the concept, where the log names no item
    concept_id text,
    is_correct boolean not null,
    answered_at timestamptz,
    position double,
    event_id text
);

-- One row per attempt and correction: what the attempt was before a later row changed it.
create table corrected_attempts (
    attempt_id bigint not null,
    row_id bigint not null, -- of the correction
    is_correct boolean not null,
    answered_at timestamptz,
    position double
);

-- One row per answer.
create table answers (
    answer_id text not null,
    question_id text not null,
    student_id text,
    answered_at timestamptz,
    text text not null,
    row_id bigint
);

-- One row per answer and rater.
create table ratings (
    answer_id text not null,
    rater_id text,
    score double not null,
    row_id bigint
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

-- One row per student, school and class.
create table roster (
    student_id text not null,
    class_id text,
    school_id text,
    student_name text -- the same in each of a student's rows
);

-- One row per student and further column of the roster.
create table roster_subgroups (
    student_id text not null,
    attribute text not null,
    value text not null
);
