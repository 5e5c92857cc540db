-- One row per leading question: those from which all that crosses questions is learned. The most
-- fully rated come first, with and without references in turn, until they fill a batch.
-- Any part of the project that holds them all chooses the same ones, and so gives the same grades.
with counted as (
    select
        question_id,
        count(referenced_questions.question_id) > 0 as is_referenced,
        least(count(*), $most_peers) as peers,
        if(is_referenced or count(rating) >= $fewest_ratings, least(count(rating), $most_ratings), 0) as ratings
    from answers
    inner join human_scores using (answer_id)
    left join referenced_questions using (question_id)
    group by question_id
),

queued as (
    select
        *,
        sum(peers) over (
            partition by ratings = 0, is_referenced order by ratings / peers desc, question_id rows unbounded preceding
        ) - peers as turn
    from counted
)

select question_id
from queued
window so_far as (order by ratings = 0, turn, is_referenced desc rows unbounded preceding)
qualify sum(peers) over so_far - peers < $batch_peers and sum(ratings) over so_far - ratings < $batch_ratings
