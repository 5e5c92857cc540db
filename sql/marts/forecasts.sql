-- tags: by_student
-- One row per student and test of data/assessments that they have not sat: the result to expect if they sat it on the
-- day as_of in the table mastery. A student with no attempt or marked answer has no forecast.
--
-- student_id: The student.
-- assessment_id: The test.
-- class_id: The class whose test it is; null if it is everyone's.
-- held_at: When it is held, if the file says.
-- expected_share: The share of its marks that the student is expected to earn.
-- share_low: The 10th percentile of their result, allowing for luck as well as for doubt about what they know.
-- share_high: The 90th percentile.
-- pass_share: The share of the marks that passes.
-- p_pass: The chance that they pass.
-- best_concept_id: The concept that would gain them most, as in forecast_concepts; null if none would gain anything.
with tests as (
    select assessment_id, class_id, any_value(held_at) as held_at, any_value(pass_share) as pass_share,
        least(min(max_score), 1) as step -- between one possible result and the next
    from assessment_questions
    group by assessment_id, class_id
),

totals as (
    select
        student_id, assessment_id, class_id, sum(marks) as marks, sum(expected_marks) as mean,
        sqrt(variance_of_sum(sum(skill_spread), sum(skill_spread ^ 2)) + sum(luck_spread ^ 2) + 1e-9) as spread,
        any_value(concept_id) filter (gain_rank = 1) as best_concept_id
    from snapshot.forecast_concepts
    where in_slice(student_id, $slice)
    group by all
),

-- The result is taken to be a normal variable, rounded to a step. z is its mean's lead over the least that rounds to a pass.
margins as (
    select
        totals.*, held_at, pass_share, step, deviations_to_decile() * spread as reach,
        least(greatest((mean - (ceil(round(pass_share * marks / step, 6)) - 0.5) * step) / spread, -8), 8) as z
    from totals
    join tests on tests.assessment_id = totals.assessment_id and tests.class_id is not distinct from totals.class_id
)

select
    student_id, assessment_id, class_id, held_at,
    round(mean / marks, 6) as expected_share,
    round(least(greatest(round((mean - reach) / step) * step, 0), mean) / marks, 6) + 0 as share_low, -- adding 0 unsigns a zero
    round(greatest(least(round((mean + reach) / step) * step, marks), mean) / marks, 6) as share_high,
    pass_share,
    if(pass_share = 0, 1, round(1 / (1 + exp(-1.5976 * z - 0.070566 * z ^ 3)), 6)) as p_pass, -- the normal distribution
    best_concept_id
from margins
order by student_id, assessment_id
