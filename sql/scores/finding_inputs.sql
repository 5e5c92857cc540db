-- One row per answered question: a fingerprint of all that its answers' findings are made from.
-- $reader stands for how words are read.
with written as (
    select question_id, fingerprint_of((answer_id, student_id, text)) as answers
    from answers
    group by question_id
),

scripts as (
    select question_id, md5(to_json(list([kind, text] order by script_item_number))) as script
    from script_items
    group by question_id
)

select question_id, hash(question_id, answers, script, $reader::text)::text as fingerprint
from written
left join scripts using (question_id)
