-- The same rows of a tracing model, to be left-joined to attempts for is_learned.
create or replace view imported_histories as
select
    model_id, student_hash as student_code,
    {'attempts': attempts, 'late': late_attempts, 'until': last_answered_at} as learned
from learned_students
join tracing_models using (model_id);

-- Whether an imported model saw an attempt. The time tells where a project holds only a later term.
create or replace macro is_learned(attempt_number, answered_at, learned) as case
    when learned is null then false
    else attempt_number <= learned.attempts
        and (answered_at > learned.until or list_contains(learned.late, attempt_number)) is not true
end;

create or replace macro split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned) as case
    when attempt_id > last_attempt_id and not is_learned then 'live'
    when is_held_out and has_validation then 'validation'
    else 'fit'
end;

-- One row per task: the newest model, older than the one in use, that was once in use itself.
create or replace view rollback_targets as
select earlier.task, max(earlier.model_id) as model_id
from models as earlier
join models as in_use on in_use.task = earlier.task and in_use.is_in_use and in_use.model_id > earlier.model_id
where not earlier.is_pruned
    and earlier.model_id in (select model_id from model_decisions where decision in ('promoted', 'pinned'))
group by earlier.task;
