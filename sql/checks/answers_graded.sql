-- One row per answer with no row in grades, though others have one. Without a model, none has.
select answer_id
from answers
anti join snapshot.grades using (answer_id)
where exists (from snapshot.grades)
