-- One row per cell of each experiment of the latest `tracebook evaluate grading`: how well the
-- paper's measures agree with the raters, in a space of the script and part of the corpus.
--
-- experiment: corpus_size, where both parts of the corpus shrink together; script_only; or
--   balance, where they vary apart. A cell that several share stands in each.
-- specific_thirds: How many thirds of the specific subcorpora the space holds, from 0 to 3.
-- general_thirds: The same for the general subcorpora.
-- dimensions: The dimensions asked for.
-- threshold: The cosine above which texts match.
-- compatibility_r: The correlation of compatibility with the raters' mean score.
-- completeness_r: The same for completeness.
-- reason: Why a correlation is null.
-- raters_r: The raters' correlation with each other, for comparison.
-- raters_reason: Why that is null.
-- texts: How many paragraphs and script items the space holds.
-- dimensions_used: The space's dimensions: fewer than asked for if it has too little text.
with experiments as (
    select 'script_only' as experiment, * from grading_evaluation
    where specific_thirds = 0 and general_thirds = 0
    union all
    select 'corpus_size', * from grading_evaluation
    where specific_thirds = general_thirds and exists (from grading_evaluation where specific_thirds > 0)
    union all
    select 'balance', * from grading_evaluation
    where exists (from grading_evaluation where specific_thirds <> general_thirds)
)

select
    experiment, specific_thirds, general_thirds, dimensions, threshold, compatibility_r, completeness_r,
    if(compatibility_r is null or completeness_r is null, 'the measure is the same for every answer', null) as reason,
    raters_r, raters_reason, texts, dimensions_used
from experiments, grading_evaluation_summary
order by experiment, specific_thirds, general_thirds, dimensions, threshold
