-- One row per question, and per question and subgroup with ten rated students or more: how the
-- held-out predicted scores agree with the raters, and the verdict by RSMTool's rules of thumb.
with raters as (
    select answer_id, list(score order by rater_id, score) as scores
    from ratings
    group by answer_id
),

compared as (
    select
        question_id,
        student_id,
        human_score is not null and not needs_review as is_rated, -- a rating out of range measures nothing
        if(is_rated and predicted_score is not null, human_score, null) as human,
        if(is_rated, predicted_score, null) as predicted,
        if(is_rated and len(scores) > 1, scores[1], null) as first_rating,
        if(is_rated, scores[2], null) as second_rating
    from standing_grades
    left join raters using (answer_id)
),

members as (
    select compared.*, null::text as attribute, null::text as subgroup from compared
    union all
    select compared.*, attribute, value from compared inner join roster_subgroups using (student_id)
),

-- Kappa is 2·cov / (var + var + the means' difference squared), which holds for fractional scores too.
moments as (
    select
        question_id,
        attribute,
        subgroup,
        count(*) as answers,
        count(human) as rated_answers,
        count(distinct student_id) filter (human is not null) as rated_students,
        round(nullif(corr(predicted, human), 'nan'), 6) as r,
        round(2 * covar_pop(predicted, human)
            / nullif(var_pop(predicted) + var_pop(human) + avg(predicted - human) ^ 2, 0), 6) as qwk,
        avg(predicted - human) as bias,
        stddev_samp(human) as spread,
        count(second_rating) as twice_rated_answers,
        round(nullif(corr(first_rating, second_rating), 'nan'), 6) as raters_r,
        round(2 * covar_pop(first_rating, second_rating)
            / nullif(var_pop(first_rating) + var_pop(second_rating) + avg(first_rating - second_rating) ^ 2, 0), 6) as raters_qwk
    from members
    group by question_id, attribute, subgroup
),

figures as (
    select
        *,
        round(bias / nullif(max(spread) filter (attribute is null) over (partition by question_id), 0), 6) as mean_difference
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
    * exclude (rated_students, bias, spread, faults),
    case verdict
        when 'too few ratings' then 'A verdict needs 20 rated answers; rate ' || (20 - rated_answers) || ' more.'
        when 'ratings do not vary' then 'Every rated answer has the same score; rate some better or worse ones.'
        when 'trust' then 'The predicted scores meet every rule.'
        else faults
    end as reason
from judged
where attribute is null or rated_students >= 10
