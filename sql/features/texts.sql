-- One row per text that the semantic space learns from, in a fixed order.
with texts as (
    select 1 as source, paragraph_number as place, null as answer_id, text from corpus_paragraphs
    union all
    select 2, script_item_number, null, text from script_items
    union all
    select 3, null, answer_id, text from answers
)

select text
from texts
order by source, place, answer_id
