-- One row, once features has seen any text: how the terms were made.
create table tokenized_texts (
    language text not null,
    texts integer not null
);

-- One row per graded answer. A figure is null where the script gives nothing to compare with.
create table graded_answers (
    answer_id text not null,
    predicted_share double, -- of full marks
    completeness double,
    compatibility double,
    goodness double,
    badness double,
    confidence double,
    is_doubtful boolean not null,
    flags text,
    next_hint text,
    model_id integer not null,
    fingerprint text not null -- of what it was graded from; the row stays while that does
);

-- One row per graded answer and aspect of its question.
create table graded_aspects (
    answer_id text not null,
    aspect_number integer not null, -- in script order
    aspect_id text not null,
    cosine double not null,
    is_matched boolean not null,
    passage text
);
