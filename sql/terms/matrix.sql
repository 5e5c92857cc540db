-- A log-entropy matrix is two tables, which $counts and $terms name: the project's, or a sample's.

-- name: sources
select texts_fingerprint(null)

-- name: begin
-- Choosing and applying a compression takes longer than writing the counts as they are.
create or replace table term_counts (
    text_number integer using compression uncompressed,
    stem_number integer using compression uncompressed,
    occurrences integer using compression uncompressed
);
create or replace table terms (term_number integer, stem_number integer, term text, weight float);

-- name: begin_sample
create or replace temp table sample_counts (text_number integer, stem_number integer, occurrences integer);
create or replace temp table sample_terms (term_number integer, stem_number integer, term text, weight float);

-- name: begin_stems
create temp table stems (stem_number integer, stem text, priority integer);

-- name: record
delete from tokenized_texts;
insert into tokenized_texts (language, texts, last_row_id, fingerprint)
select $language, $texts, (select coalesce(max(row_id), -1) from answers), texts_fingerprint(null) where $texts > 0;

-- name: recorded
select language, texts from tokenized_texts

-- name: size
select terms, cells, left(md5(concat_ws(' ', $texts, counts_hash, terms_hash)), 16) as fingerprint
from (select count(*) as terms, fingerprint_of(kept) as terms_hash from query_table($terms) as kept),
    (select count(*) as cells, fingerprint_of(counts) as counts_hash from query_table($counts) as counts)

-- name: weights
select term, weight from query_table($terms) order by term_number
