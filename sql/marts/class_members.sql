-- tags: summary
-- One row per class and student: from the roster or, for a student whom it puts in no class, from the logs.
--
-- school_id: The class's school, if the files say.
-- class_id: The class.
-- student_id: The student.
from members_of('snapshot.roster', 'snapshot.logged_classes')
order by all
