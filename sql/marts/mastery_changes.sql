-- One row per student and concept whose attempts, level or mastery (by 0.0001 or more) changed since
-- the previous publication, and why. It is empty after the first run, after a forget, and if the
-- previous publication can't be read.
--
-- student_id: The student.
-- concept_id: The concept.
-- previous_mastery: Mastery in the previous publication; null if the concept is new to the student.
-- mastery: Mastery now; null if their attempts no longer count towards the concept.
-- change: mastery less previous_mastery, and the sum of the three parts below. All four are null
--   where either is.
-- previous_level: The level in the previous publication.
-- level: The level now.
-- new_attempts: The attempts on the concept now, less those then.
-- change_from_work: What the new attempts changed, by the model now in use.
-- change_from_model: How differently a new model reads the attempts that were there before.
-- change_from_revisions: How much the earlier attempts' own result moved, where the cause is
--   revised_data. It includes a new model's part, which can't be told from it.
-- cause: new_work, new_model, new_work_and_model, revised_data or new_thresholds. revised_data means
--   that the past changed: an attempt was corrected, arrived late or moved to another concept. It is
--   also given when the same model reads the same attempts differently, as it may after an upgrade.
--   new_thresholds means that only the level moved, with the settings.
with changed as (
    select
        student_id, concept_id,
        earlier.mastery as previous_mastery, latest.mastery,
        earlier.level as previous_level, latest.level,
        earlier.attempts as previous_attempts,
        earlier.correct_attempts as previous_correct, latest.correct_attempts,
        earlier.last_answered_at as previous_answered_at, latest.last_answered_at,
        coalesce(latest.attempts, 0) - coalesce(earlier.attempts, 0) as new_attempts,
        earlier.model_id <> latest.model_id as is_new_model
    from (from snapshot.mastery where exists (from previous.publication)) as latest
    full join previous.mastery as earlier using (student_id, concept_id)
    where latest.attempts is distinct from earlier.attempts
        or latest.correct_attempts <> earlier.correct_attempts
        or latest.level <> earlier.level
        or abs(latest.mastery - earlier.mastery) >= 0.0001
),

-- Only the attempts of those who have done more are sorted.
their_attempts as (
    select
        student_id, concept_id, history.mastery, is_correct, answered_at,
        row_number() over (partition by student_id, concept_id order by attempt_number) as place
    from snapshot.mastery_history as history
    join (from changed where new_attempts > 0 and previous_attempts > 0) using (student_id, concept_id)
    qualify place <= previous_attempts
),

-- Tonight's reading of as many attempts as the previous publication had.
replayed as (
    select
        student_id, concept_id,
        arg_max(mastery, place) as mastery,
        count_if(is_correct) as correct_attempts,
        max(answered_at) as last_answered_at
    from their_attempts
    group by student_id, concept_id
    union all
    select student_id, concept_id, mastery, correct_attempts, last_answered_at from changed where new_attempts <= 0
),

compared as (
    select
        changed.*,
        changed.mastery - replayed.mastery as from_work,
        replayed.mastery - previous_mastery as from_rereading,
        if(
            previous_attempts is null,
            student_id in (select student_id from changed where new_attempts < 0), -- the attempts came from another concept
            new_attempts < 0
            or replayed.correct_attempts <> previous_correct
            or replayed.last_answered_at is distinct from previous_answered_at
            or (not is_new_model and abs(from_rereading) >= 0.0001)
        ) as is_revised
    from changed
    left join replayed using (student_id, concept_id)
)

select
    student_id, concept_id, previous_mastery, mastery,
    mastery - previous_mastery as change,
    previous_level, level, new_attempts,
    from_work as change_from_work,
    from_rereading * (not is_revised)::integer + 0 as change_from_model, -- adding 0 turns -0 into 0
    from_rereading * is_revised::integer + 0 as change_from_revisions,
    case
        when is_revised then 'revised_data'
        when is_new_model and new_attempts > 0 then 'new_work_and_model'
        when is_new_model then 'new_model'
        when new_attempts > 0 then 'new_work'
        else 'new_thresholds'
    end as cause
from compared
semi join snapshot.mastery as present using (student_id) -- nobody who has left the store is named
order by student_id, concept_id
