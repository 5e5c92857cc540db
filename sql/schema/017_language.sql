-- One row per answer that the language model has read.
create table answer_readings (
    answer_id text not null,
    reading blob not null -- its vector, and how it stands to the script
);

alter table graded_answers add column is_read boolean default false; -- graded with the language model at hand

alter table graded_aspects add column is_covered boolean default false;
alter table graded_aspects add column is_contradicted boolean default false;
update graded_aspects set is_covered = is_matched;
