-- One row per staged file of a quiz that names no items and gives all of a student's answers one time.
select distinct delivery_of(row_id) as delivery_id
from staged_logs
where item_id = concept_id and position is null and event_id is null and not is_counted
group by delivery_id, student_id, answered_at
having min(concept_id) < max(concept_id) or min(credit) < max(credit)
