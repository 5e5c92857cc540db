-- tags: since_last_night
-- One row per student and test that they have sat: their result, beside the last forecast published before it arrived.
-- They have sat it once the logs gain their attempts at over half of its items, on its day or later. A test with a
-- question that names no item has no results.
--
-- student_id: The student.
-- assessment_id: The test.
-- expected_share: The share of the marks that was forecast.
-- share_low: The low end of the forecast's 80% interval.
-- share_high: The high end.
-- p_pass: The chance of passing that was forecast.
-- questions_marked: How many of its questions they have a mark for. The others may be excused, or not marked yet.
-- share: The share of those questions' marks that their first attempts earned.
-- has_passed: Whether that reaches the test's pass_share.
select student_id, assessment_id, expected_share, share_low, share_high, p_pass, questions_marked, share, has_passed
from begun_assessments
where is_sat and share is not null
order by student_id, assessment_id
