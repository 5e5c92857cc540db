-- One row per student with an attempt, and a fingerprint of their rows of the log: of all, and of those that had
-- arrived when the attempts were last numbered.
select
    student_id,
    min(attempt_id) as first_attempt_id,
    count(*) as logged_rows,
    count(answered_at) between 1 and count(*) - 1 as is_partly_timed,
    sum(fingerprint) as logged,
    sum(fingerprint) filter (attempt_id <= (select last_attempt_id from numbering)) as logged_before
from (select *, hash(hash(logged_attempts)) as fingerprint from logged_attempts)
group by student_id
