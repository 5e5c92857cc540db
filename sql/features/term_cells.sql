-- One row per text and term, in no order: a cell of the log-entropy matrix.
select
    text_number,
    term_number,
    (ln(1 + occurrences) * weight)::float as cell_weight
from term_counts
inner join terms using (stem_number)
