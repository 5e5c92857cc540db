-- One row per text and stem: how often the text has it. The tokeniser fills tokens.
select
    text_number,
    stem_number,
    count(*)::integer as occurrences
from tokens
group by text_number, stem_number
