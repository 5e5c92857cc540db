-- tags: by_student
-- One row per student, class that the logs say they worked in, and concept that they worked on there.
--
-- student_id: The student.
-- school_id: The school, if the log says.
-- class_id: The class, as the log names it.
-- concept_id: The concept; null for work that has none.
with latest as (
    from logged_classes
    join deliveries on delivery_id = delivery_of(row_id)
    where in_slice(student_id, $slice)
    -- A later version of a file corrects the class.
    qualify delivery_id = max(delivery_id) over (partition by path, student_id, concept_id, item_id)
)

select distinct student_id, school_id, class_id, coalesce(latest.concept_id, given.concept_id) as concept_id
from latest
left join given_concepts as given using (item_id)
order by all
