-- tags: summary
-- One row per answer that nobody has rated, the most worth a person's time first.
--
-- rank: Its place in the queue, from 1.
-- answer_id: The answer, as its file names it.
-- question_id: The question that it answers.
-- student_id: Who wrote it, where the file says.
-- predicted_score: The model's score; null if it has nothing to grade by.
-- max_score: Full marks.
-- confidence: As in grades.
-- needs_review: As in grades.
-- reason: Why to look at it, in plain words.
with known as (
    select
        *,
        count(human_score) over (partition by question_id) as question_ratings,
        answer_id = typical_answer_id
            and count(human_score) over (partition by question_id, cluster_number) = 0 as speaks_for_cluster
    from snapshot.grades
    left join (select question_id, cluster_number, typical_answer_id from snapshot.answer_clusters)
        using (question_id, cluster_number)
),

-- A question's first ten ratings teach the model most, if they are of ordinary answers: from its
-- doubtful ones alone it would be biased. Questions take turns, and a hash stands for chance.
unrated as (
    select
        *,
        question_ratings + row_number() over (
            partition by question_id
            order by if(speaks_for_cluster, cluster_number, null), flags is not distinct from 'blank', md5(answer_id)
        ) as turn,
        turn <= 10 and coalesce(flags, '') not in ('blank', 'attachment') as is_example,
        list_transform(string_split(flags, ','), lambda flag: case flag
            when 'unknown_question' then 'The script lacks its question.'
            when 'no_reference' then 'The script has no good answer to compare it with.'
            when 'rewritten' then 'It was rewritten after it was marked.'
            when 'blank' then 'It is blank.'
            when 'no_known_terms' then 'It has no word that the course uses.'
            when 'repeats_question' then 'It only repeats the question.'
            when 'off_topic' then 'It seems to be about something else.'
            when 'keyword_list' then 'It lists key words without making a sentence.'
            when 'padding' then 'It is padded with repeated words.'
            when 'negation_differs' then 'A negation sets it at odds with the reference answer.'
            when 'number_differs' then 'It gives a number, unit or formula other than the reference answer''s.'
            when 'opposite' then 'It says the opposite of the reference answer.'
            when 'reversed' then 'It has two things the other way round from the reference answer.'
            when 'attachment' then 'It is an attachment or a link, which only a person can read.'
            when 'max_score_guessed' then 'Its full marks are a guess; give the question a max_score in the script.'
            when 'near_duplicate' then 'It is worded nearly like another student''s answer.'
            else 'It is flagged ' || flag || '.'
        end) as findings
    from known
    where human_score is null
)

select
    row_number() over (order by
        if(is_example, turn, null),
        1 - confidence + if(needs_review, 0.1, 0) desc nulls first, -- the expected error, and more for a doubt or a flag
        md5(answer_id)
    ) as rank,
    answer_id, question_id, student_id, predicted_score, max_score, confidence, needs_review,
    concat_ws(' ',
        array_to_string(findings, ' '),
        if(needs_review and flags is null, 'The model is unsure of its score.', null),
        case
            when is_example then 'Its question has few ratings, and this one would teach the model your standard.'
            when flags is null and not needs_review
                then 'Nothing stands out, but the score may be off by about '
                    || round((1 - confidence) * max_score, 2) || '.'
        end
    ) as reason
from unrated
order by rank
