-- One row per run and warning: something odd about the night, though not wrong enough to stop it.
--
-- run_id: The run, as in runs.
-- warning: What was odd, in a sentence.
select run_id, warning
from run_warnings
order by run_id, warning
