-- One row: how much the publication holds.
select
    (select count(*) from page_people) as students,
    (select count(*) from page_classes) as classes,
    (select count(*) from page_concepts) as concepts,
    (select count(*) from snapshot.predictions) as attempts,
    (select count(*) from snapshot.grades) as answers,
    (select count(*) from answers) - (select count(*) from snapshot.grades) as ungraded_answers,
    (select count(*) from snapshot.grades where needs_review) as doubtful_answers,
    (select count(*) from snapshot.grades where needs_review or human_score is null) as review,
    (select count(*) from snapshot.rejected_rows) as set_aside,
    (select count(*) from snapshot.roster) as roster,
    (select count(*) from (
        select 1 from snapshot.study_groups where is_first_need
        group by school_id, class_id, concept_id, group_number having count(*) >= 2
    )) as groups,
    (select count(*) from snapshot.forecasts) as forecasts,
    (select count(*) from snapshot.forecast_accuracy) as accuracy,
    (select count(*) from snapshot.stuck_students) as stuck,
    (select count(*) from snapshot.stale_skills) as stale,
    (select count(*) from snapshot.mastery_changes) as changes,
    (select count(distinct student_id) from snapshot.roster_evidence where evidence <> 'enough') as unseen,
    (select count(*) from snapshot.item_quality where is_suspect) as items,
    (select count(*) from snapshot.group_comparison) as comparison,
    exists (from snapshot.mastery where last_answered_at is not null) as has_dates
