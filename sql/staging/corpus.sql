delete from corpus_paragraphs;

-- One row per paragraph of course text. Paragraphs are staged in file order.
insert into corpus_paragraphs by name
select row_number() over () as paragraph_number, coalesce(subcorpus, '') as subcorpus, text
from staged_corpus;
