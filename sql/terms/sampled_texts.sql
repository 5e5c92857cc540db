-- One row per text of an experiment's space, in a fixed order: the script, and some thirds of each
-- subcorpus. Paragraphs are drawn in one order whatever the share, so a sample holds every smaller one.
with drawn as (
    select paragraph_number, text
    from corpus_paragraphs
    qualify
        3 * (row_number() over (partition by subcorpus order by md5($seed::text || ' ' || text), paragraph_number) - 1)
        < count(*) over (partition by subcorpus)
        * if(list_contains(string_split($specific, '/'), if(subcorpus = '', '.', subcorpus)),
            $specific_thirds, $general_thirds)
),

texts as (
    select 1 as source, paragraph_number as place, text from drawn
    union all
    select 2, script_item_number, text from script_items
)

select text, source as priority
from texts
order by source, place
