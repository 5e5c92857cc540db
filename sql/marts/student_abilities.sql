-- tags: by_student
-- One row per student with any attempt or marked answer: their general ability, which the mastery model takes as its
-- starting point on a concept that they have not tried.
--
-- student_id: The student.
-- ability: In logits, above that of an average student.
-- ability_spread: The standard deviation of that estimate.
select student_id, round(ability::double, 6) as ability, round(sqrt(variance::double), 6) as ability_spread
from student_abilities
where in_slice(student_id, $slice)
order by student_id
