-- One row per delivery, student, class and concept that a log named together; or item, where it named no concept.
create table logged_classes (
    student_id text not null,
    school_id text,
    class_id text not null,
    concept_id text,
    item_id text,
    row_id bigint not null -- the first
);

-- One row per class and teacher of the roster.
create table class_teachers (
    school_id text,
    class_id text not null,
    teacher_id text,
    subject text
);

-- One row per concept of data/concepts.
create table listed_concepts (
    concept_id text not null,
    concept_name text,
    subject text -- its own, or else that of its nearest ancestor which has one
);

-- One row per concept and parent, grandparent and so on.
create table concept_ancestors (
    concept_id text not null,
    ancestor_id text not null,
    generations integer not null
);

-- One row per concept and prerequisite, or prerequisite of that, and so on.
create table concept_prerequisites (
    concept_id text not null,
    prerequisite_id text not null
);

-- One row per assessment, class, question and concept that the file gives it.
create table assessment_questions (
    assessment_id text not null,
    class_id text, -- null for everyone
    question_number integer not null,
    item_id text,
    concept_id text,
    max_score double not null,
    pass_share double not null,
    held_at timestamptz
);

-- One row per assessment and school that its rows name. One that names none is every school's.
create table assessment_schools (
    assessment_id text not null,
    school_id text not null
);

-- One row per student with any evidence, in logits.
create table student_abilities (
    student_id text not null,
    ability float not null,
    variance float not null
);

-- One row per item that the mastery model knows, and concept of it.
create table fitted_items (
    item_id text not null,
    concept_id text,
    difficulty double not null,
    variance double not null,
    attempts integer not null,
    is_partial boolean not null
);

-- One row per student and assessment: the last forecast that was published before they sat it.
create table standing_forecasts (
    student_id text not null,
    assessment_id text not null,
    class_id text,
    expected_share double not null,
    share_low double not null,
    share_high double not null,
    p_pass double not null,
    last_attempt_id bigint not null -- that had arrived by then
);

-- The questions of those assessments, which stay when a file that has served is deleted.
create table standing_questions as from assessment_questions;

-- One row at most: the secret behind randomized_subgroups.
create table subgroup_secret (secret text not null);
