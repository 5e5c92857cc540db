-- One row per file now in the folders and set aside, and one for each of the first rejected rows
-- of the others.
select path, problem_line as line, problem as reason, true as is_whole_file, rows_rejected
from deliveries
where is_present and problem is not null
union all
select path, line_of(row_id), reason, false, rows_rejected
from rejections
inner join deliveries on delivery_id = delivery_of(row_id)
where is_present
qualify row_number() over (partition by delivery_id order by row_id) <= $rows_per_file
order by path, line
