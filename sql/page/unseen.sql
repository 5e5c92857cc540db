-- One row per student of the roster with too little evidence or none, numbered students first.
select page, student_number as student, name, class_number as class, max(attempts)::bigint as attempts,
    max(graded_answers)::bigint as answers
from snapshot.roster_evidence
join page_people using (student_id)
where evidence <> 'enough'
group by page, student_id, student_number, name, class_number
order by page, student_number is null, max(attempts), student_id
limit $list_limit
