-- Mastery comes from a filter, which is a model of its own. All that is dropped here is made again by the next run.
truncate built_from;

alter table tracing_models drop column known_concepts;
alter table tracing_scored drop column min_attempts;
alter table tracing_scored drop column struggling_below;
alter table tracing_scored drop column mastered_from;
alter table scored_students add column task text default 'tracing';
alter table scored_students add column student_id text;

-- One row per written answer that a person has marked, and concept of its question.
create table marked_answers (
    student_id text not null,
    answer_id text not null,
    question_id text not null,
    concept_id text not null,
    answered_at timestamptz,
    credit float not null
);

-- One row per attempt and concept.
create or replace table mastery_scores (
    student_code bigint not null,
    attempt_number integer not null,
    concept_code bigint not null,
    opportunity integer not null,
    mastery_before float not null,
    mastery float not null,
    -- On one row of an attempt whose item may be marked in parts: the credit expected, and the chance that it is so marked.
    filtered_credit float,
    partial_chance float
);

-- One row per row of marked_answers.
create table answer_mastery_scores (
    student_id text not null,
    answer_id text not null,
    concept_id text not null,
    opportunity integer not null,
    mastery_before float not null,
    mastery float not null
);

-- One row per student and concept: mastery just after their last work on it.
create table mastery_estimates (
    student_id text not null,
    concept_id text not null,
    mastery float not null,
    low float not null,
    high float not null,
    fall float not null, -- what the logits would lose if fading ran its whole course
    attempts integer not null,
    correct_attempts integer not null,
    marked_answers integer not null,
    mean_credit double not null,
    last_answered_at timestamptz,
    last_day integer -- since 1970, in the setting timezone
);

-- One row: the model behind those tables, and the day to which mastery has faded.
create table mastery_scored (
    model_id integer not null,
    as_of_day integer
);

-- One row per last_day of mastery_estimates: how far fading has gone since, from 0 to 1.
create table fading (
    last_day integer not null,
    faded double not null
);

-- One row per concept that the model knows. The mart of the same name describes the columns.
create table concept_parameters (
    concept_id text not null,
    start double not null,
    class_change double not null,
    spread double not null,
    ability_loading double not null,
    gain double not null,
    early_gain double not null,
    day_gain double not null,
    wander double not null,
    prior_leap double not null,
    leap_chance double not null,
    leap double not null,
    reversion double not null,
    interference double not null,
    streak double not null,
    guess double not null,
    dispersion double not null,
    learner_share double not null,
    ability_spread double not null,
    faded_in_30_days double not null,
    faded_in_90_days double not null
);
