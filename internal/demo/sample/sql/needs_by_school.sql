-- One row per school and concept: how many of its students struggle. This is an example of your
-- own SQL: each file in this folder is run every night, and published as a table of its name.
--
-- school_id: The school.
-- concept_name: The concept.
-- struggling_students: How many students struggle with it, in all the school's classes.
select school_id, concept_name, sum(struggling_students)::integer as struggling_students
from class_concepts
group by school_id, concept_name
order by school_id, struggling_students desc, concept_name
