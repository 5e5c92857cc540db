-- name: compare
-- One row per staged rating, and per stored rating of the same answers. A rater's latest row stands.
create or replace temp table merged_ratings as
with versions as (
    select * from ratings where answer_id in (select answer_id from staged_ratings)
    union all by name
    select * from staged_ratings
)

select *, score is not distinct from lag(score) over (partition by answer_id, rater_id order by row_id) as is_duplicate
from versions;

insert into duplicate_counts from duplicates_in('merged_ratings', $first);

-- One row per staged rating that has no rater, and differs from such a rating of its answer in its file.
insert into clashes
select
    row_id,
    first(row_id) over answer as earlier_row_id,
    'this answer has two scores and no rater_id, so a second rater can''t be told from a correction; '
        || 'add a rater_id column, or remove the score that no longer holds' as reason
from staged_ratings
where rater_id is null
window answer as (partition by delivery_of(row_id), answer_id order by row_id)
qualify score <> first(score) over answer;

-- name: store
-- What a staged row replaces is kept, for taking its delivery back.
insert into corrected_ratings by name
select * exclude (is_duplicate) from merged_ratings
where not is_duplicate qualify row_id < max(row_id) over (partition by answer_id, rater_id);

delete from ratings where answer_id in (select answer_id from staged_ratings);

insert into ratings by name
select * exclude (is_duplicate) from merged_ratings
where not is_duplicate qualify row_id = max(row_id) over (partition by answer_id, rater_id)
order by row_id

-- name: undo
create temp table taken_ratings as select answer_id from ratings where delivery_of(row_id) = $delivery;
insert into corrected_ratings by name from ratings where answer_id in (from taken_ratings);
delete from ratings where answer_id in (from taken_ratings);
delete from corrected_ratings where delivery_of(row_id) = $delivery;
insert into ratings by name
from (from corrected_ratings union all by name from staged_ratings)
where answer_id in (from taken_ratings)
qualify row_number() over (partition by answer_id, rater_id order by row_id desc) = 1;
delete from corrected_ratings where row_id in (select row_id from ratings);
drop table taken_ratings
