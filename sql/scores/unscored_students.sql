-- One row per student who has no scores for the $task of their history as it now is, from this $scorer.
from students_to_score
anti join (from scored_students where task = $task and scorer = $scorer) using (student_code, history)
