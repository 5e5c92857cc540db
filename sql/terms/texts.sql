-- One row per text that the semantic space learns from, in a fixed order. Where there are too many
-- terms, those of texts with a higher priority are kept: the script's, then the answers'.
with texts as (
    select 1 as source, paragraph_number as place, null as answer_id, text from corpus_paragraphs
    union all
    select 2, script_item_number, null, text from script_items
    union all
    select 3, null, answer_id, text from answers
)

select text, [0, 2, 1][source]::integer as priority
from texts
order by source, place, answer_id
