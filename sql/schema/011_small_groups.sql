-- One row per scope, student and attribute of the roster: the pool in which the student's figures
-- may be published. population names a table of distinct (scope, student_id): the students behind
-- each total. Every attribute divides all of them, so its pools add up to the total and no more.
--
-- pool is the subgroup, or '(others)' where that is merged, or null where the attribute is withheld.
-- subgroup is '(under ten)' for a small group, whose value may itself name a person.
create macro pools_of(population) as table
with stated as (
    select student_id, attribute, value from roster_subgroups
    union all
    -- In two schools, a student would stand out as the schools' sum less the total.
    select student_id, 'school_id', min(school_id) from roster where school_id is not null group by student_id
),

members as (
    select
        scope, student_id, attribute,
        if(value is null or value in ('(others)', '(under ten)'), '(no value)', value) as value
    from query_table(population)
    cross join (select distinct attribute from stated)
    left join stated using (student_id, attribute)
),

-- Where the small groups come to under ten, the next group joins them: those with no value, or
-- else the smallest.
subgroups as (
    select
        scope, attribute, value,
        count(*) as students,
        students < 10 or coalesce(sum(students) over (
            partition by scope, attribute
            order by students >= 10, value <> '(no value)', students, value
            rows between unbounded preceding and 1 preceding
        ), 0) between 1 and 9 as is_merged,
        if(students < 10, '(under ten)', value) as subgroup,
        if(is_merged, '(others)', value) as pool
    from members
    group by scope, attribute, value
),

pools as (
    select scope, attribute, pool, sum(students) as pool_size
    from subgroups
    group by scope, attribute, pool
    qualify bool_or(pool <> '(others)') over (partition by scope, attribute)
),

pooled as (
    select scope, student_id, attribute, pool, pool_size
    from members
    join subgroups using (scope, attribute, value)
    join pools using (scope, attribute, pool)
),

overlaps_between as (
    select scope, own.attribute, own.pool, other.attribute as other_attribute, other.pool_size, count(*) as shared
    from pooled as own
    join pooled as other using (scope, student_id)
    where own.attribute <> other.attribute
    group by scope, own.attribute, own.pool, other.attribute, other.pool, other.pool_size
),

-- The union of another attribute's pools that is nearest to a pool takes those that lie mostly
-- inside it. If the two differ by a few students, subtraction shows those few.
withheld as (
    select distinct
        scope,
        case 'school_id'
            when attribute then other_attribute
            when other_attribute then attribute
            else greatest(attribute, other_attribute)
        end as attribute
    from overlaps_between
    group by scope, overlaps_between.attribute, pool, other_attribute
    having sum(least(shared, pool_size - shared)) between 1 and 9
)

select scope, student_id, attribute, subgroup, shown.pool
from members
join subgroups using (scope, attribute, value)
left join (from pools anti join withheld using (scope, attribute)) as shown using (scope, attribute, pool);
