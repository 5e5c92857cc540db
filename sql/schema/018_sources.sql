-- The store keeps which delivery said what, so that an old word is not taken for a new one.
alter table deliveries add column previous_id integer; -- the earlier version of the same file
alter table deliveries add column bytes bigint; -- null before this migration
alter table deliveries add column settings text; -- as JSON, those by which it was read
alter table deliveries add column date_order text; -- as its dates or an earlier version's showed it
alter table deliveries add column ending text; -- hashes of a last line that has no line end, and so may be cut short
alter table deliveries add column ending_row_id bigint; -- the first row on that line; null once a file has completed it
alter table deliveries add column is_unresolved boolean default false; -- what it lost is reported even once it is gone
alter table deliveries add column copy text; -- its name in .tracebook/set-aside
alter table deliveries add column last_good_rows bigint; -- of a mirrored file that is set aside

update deliveries set previous_id = earlier.previous_id
from (
    select delivery_id, lag(delivery_id) over (partition by path order by delivery_id) as previous_id
    from deliveries
    where problem is null and folder in ('logs', 'answers', 'ratings')
) as earlier
where deliveries.delivery_id = earlier.delivery_id;

update deliveries set is_unresolved = true where is_present and rows_rejected > 0 and folder in ('logs', 'answers', 'ratings');

-- One row per thing that a file newly said of an attempt. An attempt that nothing has changed has no rows here
-- from the delivery that brought it, since logged_attempts holds them.
create table attempt_rows (
    attempt_id bigint not null,
    row_id bigint not null,
    concept_id text, -- null if the row names no new one
    credit float,
    answered_at timestamptz,
    position double,
    has_mark boolean not null, -- its credit, time and position are new from this file
    is_withdrawal boolean not null -- of the concept or, with has_mark, of the attempt
);

insert into attempt_rows
with states as (
    select attempt_id, row_id as ended_by, credit, answered_at, position from corrected_attempts
    union all
    select distinct attempt_id, null, credit, answered_at, position
    from logged_attempts semi join corrected_attempts using (attempt_id)
),

versions as (
    select *, lag(ended_by, 1, attempt_id) over (partition by attempt_id order by ended_by nulls last) as row_id
    from states
)

select
    versions.attempt_id, row_id, concept_id, versions.credit, versions.answered_at, versions.position, true, false
from versions
left join logged_attempts on logged_attempts.attempt_id = versions.attempt_id and row_id = versions.attempt_id;

drop table corrected_attempts;

-- Attempts whose mark was blanked, or whose student or item was corrected. Another file may still repeat them.
create table withdrawn_attempts (
    attempt_id bigint not null,
    student_id text not null,
    item_id text not null,
    answered_at timestamptz,
    position double,
    event_id text
);

-- One row per student and school that a log named together.
create table logged_schools (
    student_id text not null,
    school_id text not null,
    row_id bigint not null, -- the first, in each delivery
    first_at timestamptz,
    last_at timestamptz
);

-- One row per thing that a file newly said of an answer, but for the row that is in answers.
alter table corrected_answers rename to answer_rows;

-- One row per thing that a file newly said of an answer's mark. The table ratings is made from these.
create table rating_rows (
    row_id bigint,
    answer_id text not null,
    rater_id text,
    score double, -- null if the mark was blanked
    out_of double, -- of a mark written as 2/3
    student_id text,
    question_id text,
    answer_hash text, -- of the text that was marked; null until the answer has come
    is_ambiguous boolean default false, -- it came while two answers had its answer_id
    last_row_id bigint, -- where the file's latest version has the row
    is_duplicate boolean default false -- as that row was counted
);

insert into rating_rows by name
select *, row_id as last_row_id from (from ratings union all from corrected_ratings);
drop table corrected_ratings;

-- One row per answer with a mark that was given to an earlier text.
create table rewritten_answers (answer_id text not null);
