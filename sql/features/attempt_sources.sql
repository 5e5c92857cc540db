-- One row: a fingerprint of all that the attempt tables are made from.
select concat_ws(
    ' ',
    (select fingerprint_of(logged_attempts) from logged_attempts),
    (select fingerprint_of((item_id, concept_id)) from given_concepts)
)
