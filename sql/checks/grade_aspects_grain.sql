-- One row per answer and aspect that grade_aspects holds more than once.
select answer_id, aspect_id
from snapshot.grade_aspects
group by all
having count(*) > 1
