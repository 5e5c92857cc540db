-- name: sources
select concat_ws(' ', texts_fingerprint(null), fingerprint_of(question_id), exists (from graded_answers))
from leading_questions

-- name: prose
-- Texts from which to learn stop words, in a scattered but fixed order. The corpus comes first,
-- since a question's own terms are as common in its answers as any stop word.
with texts as (
    select 1 as source, text from corpus_paragraphs
    union all
    select 2, text from script_items
    union all
    select 3, text from answers semi join leading_questions using (question_id)
)

select text from texts order by source, md5(text) limit 5000

-- name: discard_stale
-- finding_inputs has a row per graded question: a fingerprint of all that its answers' findings are made from.
-- $analyzer stands for how words are read.
create or replace temp table finding_inputs as
select
    question_id,
    hash(question_id, fingerprint_of((answer_id, student_id, text)), script, $analyzer::text)::text as fingerprint
from answers
left join script_hashes using (question_id)
where exists (from graded_answers)
group by question_id, script;
delete from answer_findings where fingerprint not in (select fingerprint from finding_inputs);

-- name: pending
select question_id, answer_id, student_id, text, fingerprint
from answers
inner join finding_inputs using (question_id)
anti join answer_findings using (fingerprint)
order by question_id, answer_id
