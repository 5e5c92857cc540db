-- One row per answer that review_queue holds more than once.
select answer_id
from snapshot.review_queue
group by all
having count(*) > 1
