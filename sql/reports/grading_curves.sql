-- One row per point of the paper's three figures, in the order of their lines. Where a figure
-- averages over dimensions, a point needs a correlation at each.
with cells as (
    unpivot snapshot.grading_evaluation
    on compatibility_r as compatibility, completeness_r as completeness into name measure value r
),

averaged as (
    select experiment, measure, specific_thirds, general_thirds, threshold, avg(r) as r
    from cells
    group by all
    having count(*) = (select count(distinct dimensions) from snapshot.grading_evaluation)
)

select experiment, measure, specific_thirds as line, threshold as x, r from averaged
where experiment = 'corpus_size'
union all
select distinct experiment, measure, dimensions_used, threshold, r from cells
where experiment = 'script_only'
union all
select experiment, measure, general_thirds, specific_thirds, max(r) from averaged
where experiment = 'balance'
group by all
order by experiment, measure, line, x
