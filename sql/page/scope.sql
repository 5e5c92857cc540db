-- Whom and what each page is about. Page 0 is report.html, and the others are the classes' own. The lists of this
-- folder read these tables, and so serve both. Each list's first column is its page.

-- name: everyone
-- One row per student. Those whose details may go into the page have a number: class by class,
-- and within a class, or without one, those who struggle with most first.
create or replace temp table page_people as
with facts as (
    select student_id, null::text as student_name, null::bigint as class_number, attempts, level = 'struggling' as is_struggling
    from snapshot.student_knowledge
    union all
    select student_id, student_name, null, 0, false from snapshot.roster
    union all
    select student_id, null, class_number, 0, false from page_members
    union all
    select student_id, null, null, 0, false from snapshot.grades where student_id is not null
),

people as materialized (
    select
        student_id,
        left(coalesce(min(student_name), student_id), $name_limit) as name,
        min(class_number) as class_number,
        sum(least(attempts, $point_limit)) as attempts,
        count(*) filter (is_struggling) as struggles
    from facts
    group by student_id
),

candidates as (
    from people order by class_number nulls last, struggles desc, student_id limit $student_limit
),

picked as (
    select student_id, row_number() over so_far as student_number
    from candidates
    window so_far as (order by class_number nulls last, struggles desc, student_id rows unbounded preceding)
    qualify sum(attempts) over so_far - attempts < $attempt_limit
)

select 0::bigint as page, student_id, name, class_number, student_number
from people
left join picked using (student_id);

create or replace temp table shown_classes as select 0::bigint as page, * from page_classes;
create or replace temp table page_topics (page bigint, student_id text, concept_id text, is_of_class boolean)

-- name: classes
-- In its own page, a class has the number 1.
create or replace temp table shown_classes as
select own_page as page, * replace (1::bigint as class_number) from page_classes where own_page between $first_page and $last_page;

create or replace temp table page_people as
select
    own_page as page, student_id, left(coalesce(student_name, student_id), $name_limit) as name, 1::bigint as class_number,
    row_number() over (partition by own_page order by student_id) as student_number
from page_members
left join (select student_id, min(student_name) as student_name from snapshot.roster group by all) using (student_id)
where own_page between $first_page and $last_page;

-- One row per class's page, student and concept that belongs to the class.
create or replace temp table page_topics as
select page, student_id, concept_id, true as is_of_class
from snapshot.class_knowledge as known
join shown_classes on shown_classes.class_id = known.class_id and shown_classes.school_id is not distinct from known.school_id

-- name: page_members
select student_id, class_number, own_page
from snapshot.class_members as members
join page_classes on page_classes.class_id = members.class_id and page_classes.school_id is not distinct from members.school_id

-- name: class_pages
select own_page as page, path, name, school, subject, teachers, size from page_classes order by own_page
