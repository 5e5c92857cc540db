-- One row per staged delivery, related attempt and concept: what the earlier versions of its file last said.
with recorded as (
    select delivery_id as word_of, attempt_rows.*
    from attempt_rows
    inner join earlier_versions on earlier_id = delivery_of(row_id)
    semi join related_logs using (attempt_id)
)

select word_of as delivery_id, attempt_id, concept_id, credit, answered_at, position
from latest_words('recorded')
where not is_withdrawn
union all
select delivery_id, attempt_id, concept_id, credit, answered_at, position
from related_logs
inner join earlier_versions on earlier_id = delivery_of(attempt_id)
where attempt_id not in (select attempt_id from attempt_rows where delivery_of(row_id) = delivery_of(attempt_id))
