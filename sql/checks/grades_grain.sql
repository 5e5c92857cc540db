-- One row per answer that grades holds more than once.
select answer_id
from snapshot.grades
group by all
having count(*) > 1
