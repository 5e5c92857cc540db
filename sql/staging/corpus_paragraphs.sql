-- One row per paragraph of course text. Paragraphs are staged in file order.
select row_number() over () as paragraph_number, coalesce(subcorpus, '') as subcorpus, text
from staged_corpus
