-- One row: whether a project has only gained a few answers since its terms
-- were made. Under a hundredth of its texts would hardly move the space.
with additions as (
    select count(*) as answers from answers where row_id > (select last_row_id from tokenized_texts)
)

select count(*) > 0
from tokenized_texts
cross join additions
where
    exists (from built_from where product = 'terms')
    and language = $language
    and answers between 1 and texts // 100
    and fingerprint = texts_fingerprint((select last_row_id from tokenized_texts))
