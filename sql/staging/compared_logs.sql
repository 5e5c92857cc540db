-- One row per staged row of a slice whose attempt has other rows: what it says that its file has not said before,
-- and what that does. A change gives the attempt another credit.
with staged as not materialized (
    select *, delivery_of(row_id) as delivery_id from merged_logs where not is_stored and not is_simple
),

-- Within a file, the last row has the last word.
last_marks as (
    select
        delivery_id, attempt_id,
        arg_max(credit, row_id) as last_credit,
        arg_max_null(answered_at, row_id) as last_time,
        arg_max_null(position, row_id) as last_position
    from staged
    where not is_agreed
    group by all
),

flagged as materialized (
    select
        staged.* exclude (is_stored, is_withdrawn, is_simple),
        not exists (
            from said_before as said
            where said.delivery_id = staged.delivery_id and said.attempt_id = staged.attempt_id
                and said.credit = coalesce(last_credit, staged.credit)
                and said.answered_at is not distinct from if(is_agreed, staged.answered_at, last_time)
                and said.position is not distinct from if(is_agreed, staged.position, last_position)
        ) as has_mark,
        concept_id is not null and not exists (
            from said_before as said
            where said.delivery_id = staged.delivery_id and said.attempt_id = staged.attempt_id
                and said.concept_id = staged.concept_id
        ) as has_new_concept
    from staged
    left join last_marks using (delivery_id, attempt_id)
),

first_concepts as (
    select attempt_id, concept_id, min(row_id) as row_id, true as adds_concept
    from flagged
    anti join (from merged_logs where is_stored) as stored using (attempt_id, concept_id)
    where has_new_concept
    group by all
),

-- A credit that an older release did not keep is short of 1.
changes as (
    select
        attempt_id, row_id,
        lag(credit, 1, credit) over attempt as earlier_credit,
        lag(is_withdrawn, 1, false) over attempt as is_restored,
        is_restored or coalesce(credit <> earlier_credit, credit = 1, false) as is_change
    from (
        select distinct attempt_id, 0 as row_id, credit, is_withdrawn from merged_logs where is_stored and not is_agreed
        union
        select attempt_id, row_id, credit, false from flagged where has_mark and not is_agreed
    )
    window attempt as (partition by attempt_id order by row_id)
    qualify is_change
)

select
    flagged.*,
    adds_concept is not null as adds_concept,
    is_change is not null as is_change,
    earlier_credit,
    not is_known and row_id = attempt_id or adds_concept is not null or is_change is not null as is_loaded
from flagged
left join first_concepts using (attempt_id, concept_id, row_id)
left join changes using (attempt_id, row_id)
