-- One row per grade with a figure outside its range. A figure may be null.
select answer_id
from snapshot.grades
where predicted_score not between 0 and max_score
    or completeness not between 0 and 1
    or compatibility not between 0 and 1
    or confidence not between 0 and 1
    -- The mean of the ratings is rounded to nine places.
    or score not between 0 and max_score + 1e-9
