-- One row per tracing model: which attempts it saw.
create table tracing_models (
    model_id integer not null,
    last_attempt_id bigint not null, -- later ones are live; 0 if it was imported, as ids differ from store to store
    has_validation boolean not null, -- false where there were too few students to hold any out
    known_concepts text[] not null, -- as concepts.traced_as
    last_answered_at timestamptz -- of an imported model: the latest time that it saw
);

-- One row per imported model and student whom it learned from.
create table learned_students (
    model_id integer not null,
    student_hash bigint not null, -- their student_code; forget would empty a table that had a column of that name
    attempts integer not null, -- the number of the last attempt that it saw; 0 for a semantic space
    late_attempts integer[] -- the numbers below that of attempts that arrived after its training
);

create macro code_of_student(student_id) as (md5_number_upper(student_id) >> 1)::bigint;

-- The same rows of a tracing model, to be left-joined to attempts for is_learned.
create view imported_histories as
select model_id, student_hash as student_code, {'attempts': attempts, 'late': late_attempts, 'until': last_answered_at} as learned
from learned_students
join tracing_models using (model_id);

-- Whether an imported model saw an attempt. The time tells where a project holds only a later term.
create macro is_learned(attempt_number, answered_at, learned) as case
    when learned is null then false
    else attempt_number <= learned.attempts and (answered_at > learned.until or list_contains(learned.late, attempt_number)) is not true
end;

create macro split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned) as case
    when attempt_id > last_attempt_id and not is_learned then 'live'
    when is_held_out and has_validation then 'validation'
    else 'fit'
end;

-- Of a set of rows, in any order. DuckDB's hash of a row is linear in its last column, so that
-- two changes could cancel; the second hash mixes it.
create macro fingerprint_of(fields) as coalesce(sum(hash(hash(fields))), 0)::text;

-- One row per set of tables that is built only when its sources change.
create table built_from (
    product text not null,
    fingerprint text not null
);

-- One row: the model and the thresholds behind the tables below.
create table tracing_scored (
    model_id integer not null,
    min_attempts integer not null,
    struggling_below double not null,
    mastered_from double not null
);

-- One row per student: what their scores were made from. Scores outlast the night, so they go by
-- the codes of students and concepts, which never change, and not by their keys.
create table scored_students (
    student_code bigint not null,
    history text not null, -- as histories.history
    scorer text not null -- the model and the release
);

-- One row per attempt.
create table attempt_scores (
    student_code bigint not null,
    attempt_number integer not null,
    logit float not null
);

-- One row per attempt and concept.
create table mastery_scores (
    student_code bigint not null,
    attempt_number integer not null,
    concept_code bigint not null,
    mastery_before float not null,
    mastery float not null
);
