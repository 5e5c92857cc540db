-- The latest evaluation of grading. The marts of the same names describe the columns.

-- One row per sample of the corpus, number of dimensions and threshold, whichever experiments share it.
create table grading_evaluation (
    specific_thirds integer not null,
    general_thirds integer not null,
    texts integer not null,
    dimensions integer not null,
    dimensions_used integer not null,
    threshold double not null,
    compatibility_r double,
    completeness_r double
);

create table grading_evaluation_summary (
    answers integer not null,
    raters_r double,
    raters_reason text,
    specific_subcorpora text,
    general_subcorpora text,
    skipped text,
    recommended_dimensions integer,
    recommended_threshold double
);

-- Changes with the files that an evaluation of grading rests on.
create macro text_fingerprint() as (
    select left(md5(string_agg(fingerprint, ' ' order by fingerprint)), 16)
    from deliveries
    where is_present and folder in ('answers', 'ratings', 'script', 'corpus')
);
