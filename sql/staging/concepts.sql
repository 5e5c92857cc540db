-- name: compare
create or replace temp table merged_concepts as
select *, row_id > min(row_id) over (partition by concept_id, concept_name, parent_id, prerequisite_id, subject) as is_duplicate
from staged_concepts;

insert into duplicate_counts from duplicates_in('merged_concepts', $first);

-- One row per parent or prerequisite. A cell may list several prerequisites, unless it is itself a concept's id.
create or replace temp table concept_links as
select concept_id, parent_id as other_id, 'parent' as kind, row_id from staged_concepts where parent_id is not null
union all
select concept_id, trim(listed), 'prerequisite', row_id
from staged_concepts, unnest(if(
    prerequisite_id in (select concept_id from staged_concepts), [prerequisite_id], string_split_regex(prerequisite_id, '[;|,]')
)) as cells(listed)
where trim(listed) <> '';

-- One row per concept and each that it leads to by parents alone, or by prerequisites alone, with the row of the first
-- link. With no count of steps, it ends even on a cycle.
create or replace temp table reached_concepts as
with recursive reached as (
    from concept_links
    union
    select reached.concept_id, links.other_id, reached.kind, reached.row_id
    from reached
    inner join concept_links as links on links.kind = reached.kind and links.concept_id = reached.other_id
)

from reached;

insert into clashes
select row_id, row_id, format('parent_id "{}" is no concept_id in data/concepts; add a row for it', left(parent_id, 40))
from staged_concepts
where parent_id not in (select concept_id from staged_concepts)
union all
select row_id, row_id, format('"{}" is its own {}, directly or through others; remove one link of the cycle',
    left(concept_id, 40), kind)
from reached_concepts
where concept_id = other_id

-- name: store
-- Part of a hierarchy would roll up wrongly, so the last good one stays while a file stands set aside.
delete from listed_concepts where not $has_set_aside;
delete from concept_ancestors where not $has_set_aside;
delete from concept_prerequisites where not $has_set_aside;

insert into concept_ancestors
with ancestry as (
    select distinct concept_id, other_id as ancestor_id from reached_concepts where kind = 'parent'
),

depths as (
    select concept_id, count(*) as depth from ancestry group by concept_id
)

select ancestry.*, own.depth - coalesce(above.depth, 0) -- which overstates it where a concept has two parents
from ancestry
inner join depths as own using (concept_id)
left join depths as above on above.concept_id = ancestor_id
where not $has_set_aside
order by all;

insert into concept_prerequisites
select distinct concept_id, other_id from reached_concepts where kind = 'prerequisite' and not $has_set_aside order by all;

insert into listed_concepts
with given as (
    select concept_id, arg_max(concept_name, row_id) as concept_name, arg_max(subject, row_id) as subject
    from staged_concepts
    group by concept_id
)

select given.concept_id, given.concept_name, coalesce(given.subject, arg_min(above.subject, (generations, ancestor_id)))
from given
left join concept_ancestors using (concept_id)
left join given as above on above.concept_id = ancestor_id
where not $has_set_aside
group by given.concept_id, given.concept_name, given.subject
order by all;
