-- One row per row set aside, and one for each file set aside whole. Mending the file clears them; replacing or
-- removing it does not.
--
-- path: The file, from the project folder.
-- line: The line on which the row begins, from 1; null when the cause is on no one line.
-- reason: What is wrong, and what was expected.
select path, line, reason
from lost_rows
order by path, line, delivery_id, row_id
