-- One row per rated answer, with its raters' mean share of full marks.
select question_id, text, round(avg(share), 9) as share
from answers
inner join rating_shares using (answer_id)
group by answer_id, question_id, text
order by answer_id
