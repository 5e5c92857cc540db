-- One row per row set aside, and one for each file set aside whole. Mending the file clears them.
--
-- path: The file, from the project folder.
-- line: The line on which the row begins, from 1; null when the cause is on no one line.
-- reason: What is wrong, and what was expected.
with latest as (
    select * from deliveries
    qualify delivery_id = max(delivery_id) over (partition by path)
)

select path, line_of(row_id) as line, reason
from rejections
inner join latest on delivery_id = delivery_of(row_id)
union all
select path, problem_line, problem
from latest
where problem is not null
order by path, line
