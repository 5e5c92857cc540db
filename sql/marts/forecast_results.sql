-- tags: since_last_night
-- One row per student and test that they have sat: their result, beside the last forecast published before it arrived.
-- They have sat it once the logs gain their attempts at over half of its items, on its day or later.
--
-- student_id: The student.
-- assessment_id: The test.
-- expected_share: The share of the marks that was forecast.
-- share_low: The low end of the forecast's 80% interval.
-- share_high: The high end.
-- p_pass: The chance of passing that was forecast.
-- share: The share of the marks that their first attempts earned. An item with no attempt earned nothing.
-- has_passed: Whether that reaches the test's pass_share.
select student_id, assessment_id, expected_share, share_low, share_high, p_pass, share, has_passed
from sat_assessments
order by student_id, assessment_id
