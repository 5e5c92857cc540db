-- One row per student and concept on which they are stuck: many attempts and no progress. They have
-- made mastery.stuck_attempts attempts or more, and their level is struggling or they got under a third
-- right. Most of the later half of those attempts were wrong. They are not improving, by 0.25 in the
-- share right from the earlier half to the later, and have not just recovered, with three of the
-- latest five right.
--
-- student_id: The student.
-- concept_id: The concept.
-- concept_name: The concept's name, if data/items gives one.
-- attempts: The student's attempts on the concept.
-- correct_attempts: How many of them were right.
-- earlier_correct_share: The share right in the earlier half of them.
-- later_correct_share: The share right in the later half.
-- recent_correct_share: The share right in the latest five.
-- mastery: Their mastery now.
-- gain: Mastery now, less its mean over the earlier half of the attempts.
-- last_answered_at: The time of the latest attempt, if the log says.
with struggling as (
    -- Where nearly everyone learns, a model credits practice itself, so its level alone would miss the stuck.
    from snapshot.mastery where attempts >= $stuck_attempts and (level = 'struggling' or 3 * correct_attempts < attempts)
),

-- Only these few students' attempts are sorted.
their_attempts as (
    select
        student_id, concept_id, attempts, is_correct::integer as correct, history.mastery,
        row_number() over (partition by student_id, concept_id order by attempt_number) as place
    from snapshot.mastery_history as history
    join struggling using (student_id, concept_id)
),

progress as (
    select
        student_id, concept_id,
        avg(correct) filter (place <= attempts // 2) as earlier_correct_share,
        avg(correct) filter (place > attempts // 2) as later_correct_share,
        avg(correct) filter (place > attempts - 5) as recent_correct_share,
        avg(mastery) filter (place <= attempts // 2) as earlier_mastery
    from their_attempts
    group by student_id, concept_id
)

select
    student_id, concept_id, concept_name, attempts, correct_attempts,
    earlier_correct_share, later_correct_share, recent_correct_share, mastery,
    round(mastery - earlier_mastery, 6) as gain,
    last_answered_at
from struggling
join progress using (student_id, concept_id)
where later_correct_share < 0.5
    and recent_correct_share < 0.5
    and round(later_correct_share - earlier_correct_share, 6) < 0.25
order by student_id, concept_id
