-- One row per rating of an answer to a question with a reference answer, as a share of full marks.
-- An answer with a rating out of range is left out.
select answer_id, coalesce(rater_id, '') as rater_id, score / max_score as share
from ratings
inner join answers using (answer_id)
inner join human_scores using (answer_id)
where
    not is_rating_out_of_range
    and max_score > 0
    and question_id in (select question_id from script_items where kind in ('ideal', 'good', 'aspect'))
