-- What each model of the latest evaluation predicted. The mart of the same name describes the columns.
create table evaluation_predictions (
    model text not null,
    student_id text not null,
    attempt_number integer not null,
    item_id text not null,
    fold integer not null,
    is_correct boolean not null,
    logit float not null
);
