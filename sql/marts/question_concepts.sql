-- tags: reference
-- One row per written question, concept that the script names for it, and aspect that it names it on.
--
-- question_id: The question.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- aspect_id: The aspect, as in grade_aspects. Null where the whole question is on the concept: the
--   script names it on a row that belongs to no aspect, or on every aspect.
with numbered as (
    select
        question_id, concept_id, aspect_id,
        list(aspect_id) over (partition by question_id) as given_ids,
        count_if(aspect_id is null) over (partition by question_id order by script_item_number) as unnamed_number
    from script_items
    where kind = 'aspect' and text <> ''
),

-- As in grading, an aspect with no id takes the lowest number that is free.
aspects as (
    select
        question_id, concept_id,
        list_filter(range(1, len(given_ids) + 1), lambda n: not list_contains(given_ids, n::text)) as free_numbers,
        coalesce(aspect_id, free_numbers[unnamed_number::bigint]::text) as aspect_id
    from numbered
),

aspect_counts as (
    select question_id, count(distinct aspect_id) as all_aspects from aspects group by question_id
),

whole_questions as (
    select question_id, concept_id from script_items where kind = 'question' or (kind <> 'aspect' and aspect_id is null)
    union
    select question_id, concept_id
    from aspects
    join aspect_counts using (question_id)
    group by question_id, concept_id, all_aspects
    having count(distinct aspect_id) = all_aspects
),

named as (
    select question_id, concept_id, null::text as aspect_id from whole_questions
    union
    select question_id, concept_id, aspect_id from aspects anti join whole_questions using (question_id, concept_id)
)

select question_id, concept_id, concept_name, aspect_id
from named
left join concept_names using (concept_id)
where concept_id is not null
order by question_id, concept_id, aspect_id
