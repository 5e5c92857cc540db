-- One row per size of the corpus, or part of it alone, and number of dimensions: each measure at its best threshold.
-- It names no database, since the command prints it from the snapshot too.
select
    case specific_thirds - general_thirds
        when 0 then ['script only', '1/3', '2/3', 'all'][specific_thirds + 1]
        when 3 then 'specific only'
        else 'general only'
    end as corpus,
    texts,
    dimensions_used as dimensions,
    coalesce(printf('%.3f at %.2f', max(compatibility_r),
        first(threshold order by compatibility_r desc nulls last, threshold)), 'undefined') as compatibility,
    coalesce(printf('%.3f at %.2f', max(completeness_r),
        first(threshold order by completeness_r desc nulls last, threshold)), 'undefined') as completeness
from grading_evaluation
where abs(specific_thirds - general_thirds) in (0, 3)
group by specific_thirds, general_thirds, texts, dimensions_used
order by specific_thirds <> general_thirds, specific_thirds, dimensions_used
