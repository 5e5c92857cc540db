-- One row per check on the run that made this publication, after an overall row that says whether
-- to trust it. A check that does not apply, such as the grader's without answers, has no row.
--
-- position: The order to read them in: overall, then problems, warnings and the rest.
-- check_name: overall, inputs, marks, own_sql, warnings, failed_runs, model_quality, calibration,
--   drift, freshness, grading, dates, concepts or roster.
-- status: ok; warning, for something to look at; or problem, if data is missing or false.
-- message: What was found, and what to do about it, in plain words.
-- is_trusted: Whether no check found a problem. The same on every row. If it is false, run exits
--   with 3 and status with 1.
with tonight as (
    select
        (select started_at from runs where run_id = $run_id) as started_at,
        (select coalesce(max(run_id), 0) from runs where status = 'published' and run_id < $run_id) as previous_run_id
),

practice as (
    select count(*) as attempts, max(answered_at) as practised_at from snapshot.predictions
),

writing as (
    select count(*) as answers, max(answered_at) as written_at from snapshot.grades
),

files as (
    select
        count(problem) as lost_files,
        count(*) filter (problem is null and rows_lost >= greatest(10, rows_read / 10)) as damaged_files,
        coalesce(sum(rows_lost), 0) as lost_rows
    from losses
),

-- One row per file or night whose attempts are nearly all wrong, as long as they stay so. A few hard items could be.
unmarked as (
    select
        run_id, min(path) as path, count(*) = 1 as is_one_file, sum(attempts) as attempts
    from (
        select
            delivery_of(attempt_id) as delivery_id, count(*) as attempts, count_if(credit = 0) as wrong,
            bit_or(1::ubigint << (hash(item_id) % 63)::integer) as items -- counts them, up to a few
        from logged_attempts
        group by all
    )
    inner join deliveries using (delivery_id)
    group by grouping sets ((run_id), (run_id, delivery_id))
    having sum(attempts) >= 100 and sum(wrong) >= 0.99 * sum(attempts) and bit_count(bit_or(items)) >= 3
),

held_out as (
    select
        model_id,
        max(value) filter (metric = 'attempts') as tested,
        max(value) filter (metric = 'auc') as tested_auc,
        max(value) filter (metric = 'calibration_error') as tested_error
    from snapshot.model_metrics
    where split = 'validation'
    group by model_id
),

-- Over n attempts, chance moves an AUC by up to about 1.2/√n, and adds as much to a calibration error.
model as (
    select held_out.*, coalesce(tested >= 100 and tested_auc is not null, false) as is_tested, 1.2 / sqrt(tested) as chance
    from snapshot.models
    left join held_out using (model_id)
    where task = 'tracing' and is_in_use
),

arrivals as (
    select
        attempts, auc, calibration_error, tested_auc,
        1.2 / sqrt(attempts) as chance,
        auc < tested_auc - 0.05 - 1.2 * sqrt(1 / attempts + 1 / tested) as ranks_worse,
        calibration_error > 0.1 + chance as is_off
    from snapshot.model_drift
    left join held_out using (model_id)
    cross join tonight
    where run_id > previous_run_id and attempts >= 100
    order by run_id desc
    limit 1
),

checks (check_name, status, message) as (
    select
        'inputs',
        case when lost_files + lost_rows > 0 then 'problem' when attempts + answers = 0 then 'warning' else 'ok' end,
        case
            when lost_files + lost_rows > 0 then concat_ws(' ',
                if(lost_files > 0, format('{} had to be set aside.', counted(lost_files, 'file')), null),
                if(lost_rows > 0, format('{} could not be used.', counted(lost_rows, 'row')), null),
                if(damaged_files > 0, format('That is a tenth or more of {}.', counted(damaged_files, 'file')), null),
                'The results leave them out; the table rejected_rows says what to mend.')
            when attempts + answers = 0
                then 'There is no work to report on. Put practice logs in data/logs or written answers in data/answers.'
            else 'Every file was read, and no row was set aside.'
        end
    from files, practice, writing

    union all
    select 'marks', 'problem', format(
        'Almost none of the {} that run {} read from {} earned a mark, so the export seems to have lost its marks. '
            || 'Export them again, or take them back with tracebook forget --file.',
        counted(attempts, 'attempt'), run_id, path)
    from (from unmarked order by run_id desc, is_one_file desc, path limit 1)

    union all
    select 'own_sql', 'problem', format('{} in sql/ failed and made no table. The table run_warnings says why.',
        counted(count(*), 'file'))
    from run_warnings
    where run_id = $run_id and starts_with(warning, 'A table was not published.')
    having count(*) > 0

    union all
    select 'warnings', if(count(*) > 0, 'warning', 'ok'), case count(*)
        when 0 then 'The run met nothing unusual.'
        when 1 then min(warning)
        else format('{} ({} in the table run_warnings.)', min(warning), counted(count(*) - 1, 'more warning'))
    end
    from run_warnings
    where run_id = $run_id

    union all
    select
        'failed_runs',
        if(count(*) > 0, 'warning', 'ok'),
        if(count(*) > 0,
            format('{} failed since the previous results, though this one did not. The table runs says why.',
                counted(count(*), 'run')),
            'No run has failed since the previous results.')
    from runs, tonight
    where status = 'failed' and run_id > previous_run_id

    union all
    select
        'model_quality',
        if(is_tested and tested_auc >= 0.6, 'ok', 'warning'),
        if(is_tested,
            format('Shown one right and one wrong answer from students it was not trained on, the model picks the right one {:.0f} times in 100; guessing would get 50.', 100 * tested_auc)
                || if(tested_auc < 0.6,
                    ' That is too close to guessing to rely on. Check that the logs name students and mark answers correctly.', ''),
            'There is too little practice to test the model on students it was not trained on, so take its predictions as a rough guide.')
    from model

    union all
    select
        'calibration',
        if(tested_error > 0.05 + chance, 'warning', 'ok'),
        format('The chances of success that the model gives are off by {:.1f} points in 100, on average.',
            100 * tested_error)
    from model
    where is_tested

    union all
    select
        'drift',
        if(ranks_worse or is_off, 'warning', 'ok'),
        if(ranks_worse or is_off,
            format('The model predicted the {} worse than it should have. Check whether the course, the students or the export has changed.', counted(attempts, 'new attempt')),
            format('The model''s predictions of the {} show no sign of trouble.', counted(attempts, 'new attempt')))
    from arrivals

    union all
    select
        'freshness',
        if(days between -1 and 7, 'ok', 'warning'),
        case
            when days < -1 then format('The newest work is dated {}, which is in the future. Check the dates in the files.', day)
            when days > 7 then format('The newest work is from {}, {} before this run. Unless school is out, check that the export still arrives.', day, counted(days, 'day'))
            else format('The newest work is from {}.', day)
        end
    from (
        select timezone($timezone, greatest(practised_at, written_at))::date as day,
            timezone($timezone, started_at)::date - day as days
        from practice, writing, tonight
    )
    where day is not null

    union all
    select
        'grading',
        if(trusted = questions, 'ok', 'warning'),
        concat_ws(' ',
            if(trusted > 0, format('The computer''s marks agree with people''s on {}.',
                counted(trusted, 'written question')), null),
            if(distrusted > 0, format('The computer''s marks differ from people''s on {}: mark those by hand.',
                counted(distrusted, 'written question')), null),
            if(untested > 0, format('People''s marks are too few, or too alike, to check the computer''s on {}.',
                counted(untested, 'written question')), null),
            if(trusted < questions, 'The table question_quality says which.', null))
    from (
        select count(*) as questions, count_if(verdict = 'trust') as trusted,
            count_if(verdict = 'do not trust') as distrusted,
            questions - trusted - distrusted as untested
        from snapshot.question_quality
    )
    where questions > 0

    union all
    select
        'dates',
        if(practised_at is null, 'warning', 'ok'),
        if(practised_at is null,
            'The logs have no dates, so growth over time and stale skills are empty. Add an answered_at column to the files in data/logs.',
            'The logs have dates.')
    from practice
    where attempts > 0

    union all
    select 'concepts', 'warning', 'The logs name no concepts, so nobody has a mastery. Add a concept_id column to them, or list each item''s concepts in data/items.'
    from practice
    where attempts > 0 and not exists (from snapshot.mastery)

    union all
    select
        'roster',
        if(in_classes > 0 and unlisted + in_two_schools = 0, 'ok', 'warning'),
        case
            when listed = 0 then 'There is no roster, so the tables of classes, schools and groups are empty. Put a file with student_id, class_id and school_id in data/students.'
            when in_two_schools > 0 then format('The roster has {} in two schools and with no name. Each is taken as one student; if it is two, give each an id of their own.', counted(in_two_schools, 'student id'))
            when in_classes = 0 then 'The roster names no classes, so the tables of classes are empty. Add a class_id column to the file in data/students.'
            when unlisted > 0 then format('The roster lacks {} found in the logs, whose work counts for no class. Add them in data/students, spelt as in the logs.', counted(unlisted, 'student'))
            else 'The roster names classes, and lacks nobody who has practised.'
        end
    from (select count(*) as listed, count(class_id) as in_classes from snapshot.roster),
        (select count(*) as in_two_schools from (
            select student_id from snapshot.roster where student_name is null
            group by student_id having count(distinct lower(school_id)) > 1
        )),
        (select count(*) as unlisted from snapshot.predictions anti join snapshot.roster using (student_id)
            where attempt_number = 1)
),

verdict as (
    select count_if(status = 'problem') as problems, count_if(status = 'warning') as warnings from checks
),

with_overall as (
    from checks
    union all
    select
        'overall',
        case when problems > 0 then 'problem' when warnings > 0 then 'warning' else 'ok' end,
        case
            when problems > 0 then format('No: do not rely on these results until you have looked into {}.',
                counted(problems, 'problem'))
            when warnings > 0 then format('Yes: these results can be used, with {} to keep in mind.',
                counted(warnings, 'warning'))
            else 'Yes: these results can be trusted. Every check passed.'
        end
    from verdict
)

select
    row_number() over (order by check_name <> 'overall', status <> 'problem', status <> 'warning',
        check_name)::integer as position,
    check_name, status, message,
    problems = 0 as is_trusted
from with_overall, verdict
order by position
