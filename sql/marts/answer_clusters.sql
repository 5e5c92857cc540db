-- tags: by_question
-- One row per question and group of similar answers. A large group with a low score is a shared
-- misconception. grades.cluster_number says which answers are in it.
--
-- question_id: The question, as the script names it.
-- cluster_number: The group's place among the question's, from 1 for the largest. It may change
--     as answers arrive.
-- answers: How many answers it has; at least two.
-- share_of_answers: Their share of the question's answers.
-- mean_score: The mean of their scores.
-- max_score: Full marks.
-- typical_answer_id: The answer around which the group formed.
-- typical_answer: Its text.
with clusters as (
    select
        question_id,
        cluster_number,
        count(*) as answers,
        count(*) / sum(count(*)) over (partition by question_id) as share_of_answers,
        round(avg(score), 6) as mean_score,
        max(max_score) as max_score,
        min(answer_id) filter (is_typical) as typical_answer_id
    from standing_grades
    inner join answer_findings using (answer_id)
    group by question_id, cluster_number
)

select clusters.*, written.text as typical_answer
from clusters
inner join answers as written on typical_answer_id = written.answer_id
order by clusters.question_id, cluster_number
