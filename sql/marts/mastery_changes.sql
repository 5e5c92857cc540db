-- tags: by_student since_last_night
-- One row per student and concept whose work, level or mastery (by 0.0001 or more) changed since
-- the previous publication, and why. It is empty after the first run, after a forget, and if the
-- previous publication can't be read.
--
-- student_id: The student.
-- concept_id: The concept.
-- previous_mastery: Mastery in the previous publication; null if the concept is new to the student.
-- mastery: Mastery now; null if their attempts no longer count towards the concept.
-- change: mastery less previous_mastery, and the sum of the four parts below. All five are null
--   where either is.
-- previous_level: The level in the previous publication.
-- level: The level now.
-- new_attempts: The attempts and marked answers on the concept now, less those then.
-- change_from_work: What the student's new work changed. Under a new model, that is only their work on this concept.
-- change_from_model: How differently a new model reads the work that was there before, in the light of all that is new.
-- change_from_revisions: How much the earlier work's own result moved, where the cause is
--   revised_data. It includes a new model's part, which can't be told from it.
-- change_from_fading: What the days without work on the concept took. It is 0 where there is new work on it.
-- cause: new_work, new_model, new_work_and_model, other_work, fading, revised_data or new_thresholds. other_work is
--   the student's work on other concepts. revised_data means that the past changed: an attempt was corrected, arrived
--   late or moved to another concept. new_thresholds means that only the level moved, with the settings.
with tonight as not materialized (
    from snapshot.mastery where in_slice(student_id, $slice)
),

changed as (
    select
        student_id, concept_id,
        earlier.mastery as previous_mastery, latest.mastery,
        earlier.level as previous_level, latest.level,
        earlier.attempts + earlier.marked_answers as previous_attempts,
        earlier.mean_credit as previous_credit, latest.mean_credit,
        earlier.last_answered_at as previous_answered_at, latest.last_answered_at,
        coalesce(latest.attempts + latest.marked_answers, 0) - coalesce(previous_attempts, 0) as new_attempts,
        if(new_attempts = 0 and latest.as_of > earlier.as_of, least(earlier.faded_by - latest.faded_by, 0), 0)
            as from_fading,
        earlier.model_id <> latest.model_id as is_new_model
    from (from tonight where exists (from previous.mastery)) as latest
    full join (from previous.mastery where in_slice(student_id, $slice)) as earlier
        using (student_id, concept_id)
    where new_attempts <> 0
        or latest.mean_credit <> earlier.mean_credit
        or latest.level <> earlier.level
        or abs(latest.mastery - earlier.mastery) >= 0.0001
),

-- Tonight's reading of as much work as the previous publication had, and what the rest has added.
replayed as (
    select
        student_id, concept_id,
        arg_max(history.mastery, opportunity) - any_value(history.mastery) filter (opportunity = previous_attempts) as added,
        avg(credit) filter (opportunity <= previous_attempts) as mean_credit,
        max(answered_at) filter (opportunity <= previous_attempts) as last_answered_at
    from snapshot.mastery_history as history
    join (from changed where new_attempts > 0 and previous_attempts > 0) using (student_id, concept_id)
    where in_slice(student_id, $slice)
    group by student_id, concept_id
    union all
    select student_id, concept_id, 0, mean_credit, last_answered_at from changed where new_attempts <= 0
),

compared as (
    select
        changed.*,
        changed.mastery - previous_mastery as change,
        if(
            previous_attempts is null,
            student_id in (select student_id from changed where new_attempts < 0), -- the attempts came from another concept
            new_attempts < 0
            or abs(replayed.mean_credit - previous_credit) > 2e-6
            or replayed.last_answered_at is distinct from previous_answered_at
        ) as is_revised,
        if(change is null, null, added) as added
    from changed
    left join replayed using (student_id, concept_id)
),

parted as (
    select
        *,
        if(is_new_model or is_revised, added, change - from_fading) as from_work,
        change - from_fading - from_work as from_rereading
    from compared
)

-- Adding 0 turns -0 into 0.
select
    student_id, concept_id, previous_mastery, mastery, change, previous_level, level, new_attempts,
    from_work + 0 as change_from_work,
    from_rereading * (not is_revised)::integer + 0 as change_from_model,
    from_rereading * is_revised::integer + 0 as change_from_revisions,
    if(change is null, null, from_fading + 0) as change_from_fading,
    case
        when is_revised then 'revised_data'
        when is_new_model and new_attempts > 0 then 'new_work_and_model'
        when new_attempts > 0 then 'new_work'
        when -from_fading > abs(change - from_fading) then 'fading'
        when is_new_model then 'new_model'
        when abs(change) >= 0.0001 then 'other_work'
        else 'new_thresholds'
    end as cause
from parted
semi join tonight using (student_id) -- nobody who has left the store is named
order by student_id, concept_id
