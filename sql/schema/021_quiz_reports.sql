-- One row per text or maximum that a quiz report gave a question. Like the report's answers, these outlast its file.
create table reported_questions (
    question_id text not null,
    kind text not null,
    text text not null,
    max_score double
);

alter table script_items add column is_reported boolean default false; -- it comes from reported_questions
alter table deliveries add column script_hash text; -- of the questions that a form's headings were matched to

-- One row per second id of an answer, which a later download of its report gave it.
create table answer_aliases (alias text not null, answer_id text not null);
