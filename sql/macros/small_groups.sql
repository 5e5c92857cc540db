-- The published tables give each student's own figures. Beside those, exact totals by subgroup would give away who is in
-- it: in one publication if it is small, and over many nights in any case. So totals are by randomized response
-- (Warner, 1965): a third of the students, chosen by a secret, are counted under the value of another drawn at random.
-- The choice is the same every night, so that no number of publications tells more than one.

create or replace macro randomized_share() as 1 / 3;

-- A smaller group's figures would be mostly noise.
create or replace macro least_subgroup() as 30;

create or replace macro is_exact(attribute) as attribute in ('everyone', 'school_id');

-- Undoes the pull of those drawn at random, toward everyone's figure.
create or replace macro unbiased(attribute, figure, overall) as
    if(is_exact(attribute), figure, overall + (figure - overall) / (1 - randomized_share()));

-- A figure from lowest to 1, as it is published. Adding 0 unsigns a zero.
create or replace macro shown_figure(is_shown, attribute, figure, overall, lowest) as if(
    is_shown and figure is not null,
    round(least(greatest(unbiased(attribute, figure, overall), lowest), 1), if(is_exact(attribute), 3, 2)) + 0,
    null
);

-- Until one is stored it comes from the subgroups themselves, so that the same files give the same tables.
create or replace view current_subgroup_secret as
select coalesce(
    (select any_value(secret) from subgroup_secret),
    (select sha256(to_json(list([student_id, attribute, value] order by student_id, attribute))) from roster_subgroups
        having count(*) > 0)
) as secret;

-- One row per student and further column of the roster.
create or replace view randomized_subgroups as
with stated as (
    select
        student_id, attribute,
        if(value is null or value in ('(others)', '(withheld)'), '(no value)', value) as value,
        row_number() over (partition by attribute order by value, student_id) - 1 as place,
        count(*) over (partition by attribute) as students,
        md5_number_upper(to_json([secret, attribute, student_id])) / 2 ^ 64 / randomized_share() as draw
    from (select distinct student_id from roster)
    cross join (select distinct attribute from roster_subgroups)
    cross join current_subgroup_secret
    left join roster_subgroups using (student_id, attribute)
)

select own.student_id, own.attribute, drawn.value
from stated as own
inner join stated as drawn
    on drawn.attribute = own.attribute and drawn.place = if(own.draw < 1, floor(own.draw * own.students)::bigint, own.place);

-- One row per scope, student and attribute of the roster: the pool in which the student's figures are counted.
-- population names a table of distinct (scope, student_id): the students behind each total.
--
-- Small subgroups are pooled as '(others)'. Unless two pools are large enough, the attribute is '(withheld)', since to
-- name its one value would tell it of nearly everyone. Schools are no secret, as the table roster has them.
create or replace macro pools_of(population) as table
with members as (
    select
        scope, student_id, attribute,
        if(count(*) over (partition by scope, attribute, value) < least_subgroup(), '(others)', value) as pool
    from query_table(population)
    inner join randomized_subgroups using (student_id)
),

pools as (
    select
        scope, attribute, pool, count(*) >= least_subgroup() as is_large,
        count_if(is_large) over (partition by scope, attribute) >= 2 as is_divided
    from members
    group by scope, attribute, pool
)

select scope, student_id, attribute, if(is_divided, pool, '(withheld)') as pool, is_divided and is_large as is_shown
from members
inner join pools using (scope, attribute, pool)
union all
select scope, student_id, 'school_id', coalesce(min(school_id), '(no value)'), true
from query_table(population)
inner join roster using (student_id)
where exists (from roster where school_id is not null)
group by scope, student_id;
