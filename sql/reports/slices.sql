-- name: sizes
select attempt_concepts from histories order by student_key

-- name: id
select student_id from students where student_key = $key
