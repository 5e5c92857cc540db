-- One row per answer whose new grade is not its standing one, with the nearest cause.
select
    answer_id,
    fresh.question_id,
    $run_id::integer as run_id,
    case
        when standing.answer_hash is null then 'first grade'
        when fresh.answer_hash != standing.answer_hash then 'answer'
        when fresh.human_score is distinct from standing.human_score then 'ratings'
        when fresh.script_hash is distinct from standing.script_hash then 'script'
        when fresh.ratings_hash is distinct from standing.ratings_hash then 'ratings'
        when fresh.settings_hash != standing.settings_hash then 'settings'
        else 'request'
    end as cause,
    standing.score as previous_score,
    fresh.score,
    fresh.predicted_score,
    fresh.human_score,
    fresh.max_score,
    fresh.model_id
from new_grades as fresh
left join standing_grades as standing using (answer_id)
where
    standing.answer_hash is null
    or fresh.predicted_score is distinct from standing.predicted_score
    or fresh.human_score is distinct from standing.human_score
    or fresh.max_score is distinct from standing.max_score
