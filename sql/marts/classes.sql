-- tags: summary
-- One row per class and teacher. Join it to a table with a class_id to filter that by teacher.
--
-- school_id: The class's school, if the files say.
-- class_id: The class.
-- teacher_id: One of its teachers; null if the roster names none.
-- subject: The class's subject, if the roster says.
-- students: How many students it has.
-- page: The path of the class's own page, within the publication. It is the same every night.
select
    sizes.school_id, sizes.class_id, teacher_id, subject, students,
    -- Any id gives a name that is safe, and that no other class has even where letter case does not count.
    format('classes/{}{}.html',
        ltrim(left(regexp_replace(concat_ws(' ', sizes.school_id, sizes.class_id, ''), '[^A-Za-z0-9]+', '-', 'g'), 60), '-'),
        left(md5(to_json([sizes.school_id, sizes.class_id])), 10)) as page
from (select school_id, class_id, count(*)::integer as students from snapshot.class_members group by all) as sizes
left join class_teachers on class_teachers.class_id = sizes.class_id and class_teachers.school_id is not distinct from sizes.school_id
order by all
