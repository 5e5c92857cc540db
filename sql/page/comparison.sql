-- One row per group compared: everyone, then the attributes with the fewest groups.
select
    0::bigint as page,
    left(attribute, $name_limit) as attribute,
    left(subgroup, $name_limit) as subgroup,
    is_suppressed,
    students,
    round(100 * mean_mastery)::integer as mastery,
    round(100 * accuracy)::integer as accuracy
from snapshot.group_comparison
order by attribute <> 'everyone', count(*) over (partition by attribute), group_comparison.attribute,
    group_comparison.subgroup
limit $list_limit
