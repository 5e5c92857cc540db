-- One row, unless nothing agrees with the raters beyond chance: the settings to use with the whole corpus.
-- A cell's merit is the mean r of both measures at its threshold and the two beside it, so that a
-- plateau beats a spike. Fewer dimensions win unless more gain a standard error.
with merits as (
    select
        dimensions,
        threshold,
        avg(coalesce(compatibility_r, 0) + coalesce(completeness_r, 0))
            over (partition by dimensions order by threshold rows between 1 preceding and 1 following) / 2 as merit
    from grading_evaluation
    where specific_thirds + general_thirds = (select max(specific_thirds + general_thirds) from grading_evaluation)
),

best as (
    select max(merit) as best_merit, (1 - best_merit * best_merit) / sqrt($answers - 1) as standard_error
    from merits
)

select dimensions as recommended_dimensions, threshold as recommended_threshold
from merits, best
where merit >= best_merit - standard_error and best_merit > 2 * standard_error
order by dimensions, merit desc, abs(threshold - 0.5), threshold
limit 1
