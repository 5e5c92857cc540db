-- One row per imported tracing model and attempt with a time that it learned from. An attempt's number would not do,
-- since an older attempt that arrives late takes the number of another.
create table learned_attempts (
    model_id integer not null,
    student_hash bigint not null, -- as in learned_students
    attempt_code integer not null
);

drop view imported_histories;
drop macro is_learned;
