-- One row per question, and per question and pool of its rated students (see pools_of): how the
-- held-out predicted scores agree with the raters, and the verdict by RSMTool's rules of thumb.
with raters as (
    select answer_id, list(score order by rater_id, score) as scores
    from (from ratings where not is_canvas_zero(rater_id))
    group by answer_id
),

compared as (
    select
        question_id,
        coalesce(student_id, '') as student_id, -- unsigned answers might all be one student's
        human_score is not null and not needs_review as is_rated, -- Canvas's 0 measures nothing
        if(is_rated and predicted_score is not null, human_score, null) as human,
        if(is_rated, predicted_score, null) as predicted,
        if(is_rated and len(scores) > 1, scores[1], null) as first_rating,
        if(is_rated, scores[2], null) as second_rating
    from standing_grades
    left join raters using (answer_id)
),

rated_students as (
    select distinct question_id as scope, student_id from compared where human is not null
),

members as (
    select compared.*, null::text as attribute, null::text as subgroup from compared
    union all
    select compared.*, attribute, pool
    from compared
    inner join pools_of(rated_students) as pooled on scope = question_id and pooled.student_id = compared.student_id
    where is_shown
),

moments as (
    select
        question_id,
        attribute,
        subgroup,
        count(*) as answers,
        count(human) as rated_answers,
        pearson(predicted, human) as r,
        quadratic_kappa(predicted, human) as qwk,
        avg(predicted - human) as bias,
        stddev_samp(human) as spread,
        count(second_rating) as twice_rated_answers,
        pearson(first_rating, second_rating) as raters_r,
        quadratic_kappa(first_rating, second_rating) as raters_qwk
    from members
    group by question_id, attribute, subgroup
),

figures as (
    select
        *,
        max(spread) filter (attribute is null) over (partition by question_id) as question_spread,
        max(bias) filter (attribute is null) over (partition by question_id) as question_bias,
        round(unbiased(attribute, bias, question_bias) / nullif(question_spread, 0), 6) as mean_difference
    from moments
),

judged as (
    select
        *,
        concat_ws(' ',
            if(least(coalesce(r, 0), coalesce(qwk, 0)) < 0.7, 'Agreement with the raters is under 0.70.', null),
            if(twice_rated_answers >= 10 and greatest(raters_r - r, raters_qwk - qwk) > 0.1,
                'The raters agree with each other better, by more than 0.10.', null),
            if(abs(mean_difference) > if(attribute is null, 0.15, 0.1),
                'Scores run ' || if(mean_difference > 0, 'higher', 'lower') || ' than the raters''.', null)
        ) as faults,
        case
            when rated_answers < 20 then 'too few ratings'
            when spread = 0 then 'ratings do not vary'
            when faults = '' then 'trust'
            else 'do not trust'
        end as verdict
    from figures
)

select
    * exclude (bias, spread, question_spread, question_bias, faults),
    case verdict
        when 'too few ratings' then 'A verdict needs 20 rated answers'
            || if(attribute is null, '; rate ' || (20 - rated_answers) || ' more.', '.')
        when 'ratings do not vary' then 'Every rated answer has the same score; rate some better or worse ones.'
        when 'trust' then 'The predicted scores meet every rule.'
        else faults
    end as reason
from judged
