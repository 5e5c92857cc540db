-- Tells a student's attempts apart in any store, by their time and item.
create or replace macro code_of_attempt(item_id, answered_at) as
    (md5_number_lower(item_id || ' ' || epoch_us(answered_at)) >> 33)::integer;

-- One row per attempt that an imported model saw. One with no time, or of a file from before attempts had codes, is
-- known by its number; the time then tells where a project holds only a later term. The feature tables are passed
-- by name, as a new store has none.
create or replace macro learned_by(model, attempt_table, student_table, item_table) as table
select student_key, attempt_number, true as is_learned
from query_table(attempt_table) as tried
inner join query_table(student_table) using (student_key)
inner join query_table(item_table) using (item_key)
inner join (from learned_students inner join tracing_models using (model_id) where model_id = model) as seen
    on student_hash = student_code
left join (select distinct student_hash, attempt_code from learned_attempts where model_id = model) as coded
    on coded.student_hash = seen.student_hash and attempt_code = code_of_attempt(item_id, tried.answered_at)
where if(
    tried.answered_at is not null and exists (from learned_attempts where model_id = model),
    attempt_code is not null,
    attempt_number <= seen.attempts
        and (tried.answered_at > seen.last_answered_at or list_contains(late_attempts, attempt_number)) is not true
);

create or replace macro split_of(attempt_id, is_held_out, last_attempt_id, has_validation, is_learned) as case
    when attempt_id > last_attempt_id and is_learned is null then 'live'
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
