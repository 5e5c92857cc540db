-- One row per context and fold of the students whom a model learns from; context 0 is all attempts.
select context, fold, count(*)::integer as attempts, count_if(is_correct)::integer as correct
from (select unnest([0, exercise_id, item_code, retry_code, sequel_code]) as context, fold, is_correct from attempt_contexts)
where fold <> $unseen_fold
group by context, fold
order by context, fold
