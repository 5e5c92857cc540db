-- tags: by_student
-- One row per student and concept on which they are stuck: many attempts and no progress. Their level in mastery is
-- struggling, and not through fading alone, after mastery.stuck_attempts attempts and marked answers or more. The
-- later half of those earned under half of the marks, and so did the latest five. They are not improving, by 0.25 of
-- the marks from the earlier half to the later.
--
-- student_id: The student.
-- concept_id: The concept.
-- concept_name: The concept's name, if the files give one.
-- attempts: The student's attempts on the concept.
-- correct_attempts: How many of them earned full marks.
-- earlier_correct_share: The share of the marks earned in the earlier half of their work on it.
-- later_correct_share: The share earned in the later half.
-- recent_correct_share: The share earned in the latest five.
-- mastery: Their mastery now.
-- gain: Mastery after their latest work, less its mean over the earlier half.
-- last_answered_at: The time of the latest, if the files say.
with struggling as (
    select *, attempts + marked_answers as opportunities
    from snapshot.mastery
    where opportunities >= $stuck_attempts and level = 'struggling' and mastery + faded_by < $struggling_below
        and in_slice(student_id, $slice)
),

progress as (
    select
        student_id, concept_id,
        round(avg(credit) filter (opportunity <= opportunities // 2), 6) as earlier_correct_share,
        round(avg(credit) filter (opportunity > opportunities // 2), 6) as later_correct_share,
        round(avg(credit) filter (opportunity > opportunities - 5), 6) as recent_correct_share,
        avg(history.mastery) filter (opportunity <= opportunities // 2) as earlier_mastery
    from snapshot.mastery_history as history
    join struggling using (student_id, concept_id)
    where in_slice(student_id, $slice)
    group by student_id, concept_id
)

select
    student_id, concept_id, concept_name, attempts, correct_attempts,
    earlier_correct_share, later_correct_share, recent_correct_share, mastery,
    round(mastery + faded_by - earlier_mastery, 6) as gain,
    last_answered_at
from struggling
join progress using (student_id, concept_id)
where later_correct_share < 0.5
    and recent_correct_share < 0.5
    and round(later_correct_share - earlier_correct_share, 6) < 0.25
order by student_id, concept_id
