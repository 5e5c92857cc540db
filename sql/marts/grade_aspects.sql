-- tags: by_question
-- One row per written answer and aspect of its question: whether the answer covers it.
--
-- answer_id: The answer, as its file names it.
-- question_id: The question that it answers.
-- aspect_id: The aspect, as the script names it. Unnamed aspects, and the ideal answer's sentences
--     where the script has no aspects, are numbered from 1.
-- aspect_text: Its first wording in the script, or its sentence of the ideal answer, without markup.
-- cosine: The cosine of the whole answer with the aspect.
-- is_matched: The paper's test: whether the cosine is above the threshold.
-- passage: The answer's sentence or clause that covers, contradicts or matches the aspect; else null.
-- is_covered: Whether the grader finds that the answer makes this point. It agrees with predicted_score.
-- is_contradicted: Whether the grader finds that the answer denies it.
select answer_id, question_id, aspect_id, aspect_text, cosine, is_matched, passage, is_covered, is_contradicted
from graded_aspects
inner join answers using (answer_id)
order by answer_id, aspect_number
