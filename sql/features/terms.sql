-- One row per term, which is a stem found in more than one text, with its entropy weight:
-- 1 + Σ p·ln(p) / ln(texts), where p is the share of the term's occurrences in each text.
with spreads as (
    select
        stem_number,
        sum(occurrences * ln(occurrences)) / sum(occurrences) - ln(sum(occurrences)) as sum_p_ln_p
    from term_counts
    group by stem_number
    having count(*) > 1
)

select
    (row_number() over (order by stem_number) - 1)::integer as term_number,
    stem_number,
    stem as term,
    -- Rounded, so that a term spread evenly over all texts weighs exactly 0.
    round(1 + sum_p_ln_p / ln($texts), 6)::float as weight
from spreads
inner join stems using (stem_number)
