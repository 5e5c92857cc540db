-- name: compare
-- A question with no item is known by its row, so only a second file can repeat it.
create or replace temp table merged_assessments as
select *, row_id > min(row_id) over (partition by assessment_id, class_id, item_id, concept_id, place) as is_duplicate
from (
    select *, if(item_id is null, dense_rank() over (
        partition by delivery_of(row_id), assessment_id, class_id, item_id, concept_id order by row_id
    ), 0) as place
    from staged_assessments
);

insert into duplicate_counts from duplicates_in('merged_assessments', $first);

insert into clashes
select own.row_id, other.row_id, 'this test is given two pass shares; give it one'
from staged_assessments as own
inner join (
    select assessment_id, class_id, min(row_id) as row_id, arg_min(pass_share, row_id) as pass_share
    from staged_assessments
    where pass_share is not null
    group by all
) as other on own.assessment_id = other.assessment_id and own.class_id is not distinct from other.class_id
where own.pass_share <> other.pass_share

-- name: store
-- While a file stands set aside, the tests that no other file has are kept.
delete from assessment_questions where not $has_set_aside or assessment_id in (select assessment_id from staged_assessments);
delete from assessment_schools where not $has_set_aside or assessment_id in (select assessment_id from staged_assessments);

insert into assessment_schools select distinct assessment_id, school_id from staged_assessments where school_id is not null;

-- A row that names no class is in the test of each class that other rows name.
insert into assessment_questions
with classes as (
    select distinct assessment_id, class_id as sat_by from merged_assessments where class_id is not null
),

questions as (
    select
        assessment_id, sat_by, item_id, concept_id, pass_share, held_at, row_id,
        if(item_id is null, row_id, min(row_id) over same_item) as first_row_id,
        if(item_id is null, max_score, max(max_score) over same_item) as marks
    from merged_assessments
    left join classes using (assessment_id)
    where not is_duplicate and (class_id is null or class_id = sat_by)
    window same_item as (partition by assessment_id, sat_by, item_id)
)

select distinct
    assessment_id, sat_by, dense_rank() over (test order by first_row_id), item_id, concept_id, coalesce(marks, 1),
    coalesce(max(pass_share) over test, 0.6), min(held_at) over test
from questions
window test as (partition by assessment_id, sat_by)
order by all;
