-- One row per text from which to learn function words, in a scattered but fixed order. The corpus
-- comes first, since a question's own terms are as common in its answers as any function word.
with texts as (
    select 1 as source, text from corpus_paragraphs
    union all
    select 2, text from script_items
    union all
    select 3, text from answers semi join leading_questions using (question_id)
)

select text
from texts
order by source, md5(text)
limit 5000
