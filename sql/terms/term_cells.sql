-- One row per text and term, in no order: a cell of the log-entropy matrix of one text in $every.
-- A hash picks the text of each stretch, since a fixed step would miss questions that take turns.
select
    (text_number // $every)::integer as row_number,
    term_number,
    (if(occurrences = 1, ln(2), ln(1 + occurrences)) * weight)::float as cell_weight
from query_table($counts) as counts
inner join query_table($terms) as kept using (stem_number)
where $every = 1 or text_number % $every = hash(text_number // $every) % $every
