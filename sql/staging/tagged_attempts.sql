-- One row per stored attempt without a concept to which a staged row gives one.
select attempt_id
from merged_logs
where is_stored and has_concept and concept_id is null
