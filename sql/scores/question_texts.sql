-- One row per question: its wordings, and its right answers. With no ideal answer, the aspects together are one.
with questions as (
    select
        question_id,
        list(text order by script_item_number) filter (kind = 'question') as asked,
        list(text order by script_item_number) filter (kind = 'ideal') as ideals,
        list(text order by script_item_number) filter (kind = 'good') as good,
        string_agg(text, e'\n' order by script_item_number) filter (kind = 'aspect') as aspects
    from script_items
    group by question_id
)

select question_id, asked, list_concat(coalesce(ideals, if(aspects is null, [], [aspects])), good) as right_answers
from questions
