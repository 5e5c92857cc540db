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
