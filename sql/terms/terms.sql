-- One row per term, which is a stem found in more than one text, with its entropy weight:
-- 1 + Σ p·ln(p) / ln(texts), where p is the share of the term's occurrences in each text.
-- Beyond $most_terms, those of the highest priority and then in the most texts are kept.
with spreads as (
    select
        stem_number,
        count(*) as texts,
        sum(if(occurrences = 1, 0, occurrences * ln(occurrences))) / sum(occurrences) - ln(sum(occurrences)) as sum_p_ln_p
    from query_table($counts)
    group by stem_number
    having count(*) > 1
),

kept as (
    select stem_number, stem, sum_p_ln_p
    from spreads
    inner join stems using (stem_number)
    order by priority desc, texts desc, stem_number
    limit $most_terms
)

select
    row_number() over (order by stem_number) - 1 as term_number,
    stem_number,
    stem as term,
    -- Rounded, so that a term spread evenly over all texts weighs exactly 0.
    round(1 + sum_p_ln_p / ln($texts), 6)::float as weight
from kept
