-- One row per student who has no scores of their history as it now is, from this $scorer.
select student_key, student_code, history, attempts
from histories
join students using (student_key)
anti join (from scored_students where scorer = $scorer) using (student_code, history)
