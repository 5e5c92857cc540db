-- One row per column of the store that is personal, with what it holds. That says how forget erases a student:
--
--   student, answer   an id: the rows of the student and of their answers are deleted
--   student number    a key or a code: the table is derived, so it is emptied, and the next run makes it anew
--   rater             may be a student who marked a classmate: the start of their hash stands for the id
--   message           may quote a cell: one that quotes the student's id is replaced
--   path              may name a student: the start of their hash stands for the id
--   text              their name or words, which go with the row
--   learned           goes with the model or the terms, which are made anew
--
-- Any cell of table_rows may be an id, so ingest erases those by the rule that keeps them out.
with declared (holds, column_name, tables) as (values
    ('student', 'student_id', [
        'answer_mastery_scores', 'answer_rows', 'answers', 'evaluation_mastery', 'evaluation_predictions', 'evidence_students',
        'logged_attempts', 'logged_classes', 'logged_schools', 'marked_answers', 'mastery_estimates', 'rating_rows',
        'revisions', 'roster', 'roster_subgroups', 'scored_students', 'sliced_students', 'standing_forecasts',
        'standing_grades', 'student_abilities', 'students', 'unrevised_attempts', 'withdrawn_attempts'
    ]),
    ('answer', 'answer_id', [
        'answer_aliases', 'answer_findings', 'answer_mastery_scores', 'answer_readings', 'answer_rows', 'answers',
        'grade_changes', 'graded_answers', 'graded_aspects', 'marked_answers', 'rating_rows', 'ratings',
        'rewritten_answers', 'standing_grades'
    ]),
    ('answer', 'resembles_answer_id', ['answer_findings']),
    ('student number', 'student_key', ['attempts', 'evidence_students', 'histories', 'sliced_students', 'students']),
    ('student number', 'student_code', [
        'attempt_scores', 'evidence_students', 'mastery_scores', 'scored_students', 'students'
    ]),
    ('rater', 'rater_id', ['rating_rows', 'ratings']),
    ('message', 'reason', ['rejections']),
    ('message', 'problem', ['deliveries']),
    ('message', 'error', ['runs']),
    ('message', 'warning', ['run_warnings']),
    ('path', 'path', ['deliveries']),
    ('text', 'text', ['answer_rows', 'answers']),
    ('text', 'reading', ['answer_readings']),
    ('text', 'passage', ['graded_aspects']),
    ('text', 'answer_hash', ['rating_rows', 'standing_grades']),
    ('text', 'student_name', ['roster']),
    ('text', 'value', ['roster_subgroups']),
    ('learned', 'student_hash', ['learned_attempts', 'learned_students']),
    ('learned', 'content', ['model_parts']),
    ('learned', 'term', ['terms'])
)

-- A stage makes its tables when it first runs.
select *, table_name in (select table_name from duckdb_tables() where database_name = current_database()) as is_made
from (select holds, unnest(tables) as table_name, column_name from declared)
order by table_name, column_name
