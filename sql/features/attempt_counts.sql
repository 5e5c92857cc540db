-- attempt_concepts, with all else that ckt-plus knows before the answer: of the item, and of
-- the student overall, on the item and on the concept. An edge is a logit's lead over the
-- broader one; surprise is the answer less the item's ease, and residual the same for the narrowest ease;
-- partial is the credit of an answer that was not right; a gap is in attempts and a rest in time.
with by_attempt as (
    select
        *,
        item_tries = 0 as is_first_try,
        damped(count_if(is_correct) over student_so_far - is_correct::integer, 2) as student_right,
        damped(attempt_number - 1 - count_if(is_correct) over student_so_far + is_correct::integer, 2) as student_wrong,
        shrunk_mean(sum(surprise) over student_so_far - surprise, attempt_number - 1) as student_surprise,
        shrunk_mean(sum(partial) over student_so_far - partial, attempt_number - 1) as student_partial,
        2 * shrunk_mean(
            sum(if(is_first_try, residual, 0)) over student_so_far - if(is_first_try, residual, 0),
            5 + count_if(is_first_try) over student_so_far - is_first_try::integer
        ) as student_first_tries,
        2 * shrunk_mean(sum(residual) over lately - residual, 25) as student_lately,
        2 * shrunk_mean(sum(item_ease - 0.6) over student_so_far, attempt_number) as student_ease,
        lag(surprise, 1, 0) over student_so_far as student_last,
        lag(surprise, 2, 0) over student_so_far as student_second_last,
        lag(surprise, 3, 0) over student_so_far as student_third_last,
        rest(lag(answered_second) over student_so_far, answered_second) as student_rest,
        duration(lag(answered_second, 2) over student_so_far, lag(answered_second) over student_so_far) as last_duration
    from attempt_eases
    window
        student_so_far as (partition by student_key order by attempt_number rows unbounded preceding),
        lately as (partition by student_key order by attempt_number rows 25 preceding)
)

select
    by_attempt.* exclude (
        answered_second, is_first_try, item_ease, residual,
        item_tries, item_rights, since_last_try, last_try, second_last_try, third_last_try
    ),
    damped(item_rights, 2) as item_right,
    damped(item_tries - item_rights, 2) as item_wrong,
    shrunk_mean(item_rights - item_tries * item_ease, item_tries) as item_surprise,
    surprise_of(last_try, item_ease) as item_last,
    surprise_of(second_last_try, item_ease) as item_second_last,
    surprise_of(third_last_try, item_ease) as item_third_last,
    damped(since_last_try, 3) as item_gap,

    concept_key,
    row_number() over concept_so_far - 1 as prior_attempts,
    count_if(is_correct) over concept_so_far - is_correct::integer as prior_correct,
    damped(prior_correct, 2) as concept_right,
    damped(prior_attempts - prior_correct, 2) as concept_wrong,
    shrunk_mean(sum(surprise) over concept_so_far - surprise, prior_attempts) as concept_surprise,
    lag(surprise, 1, 0) over concept_so_far as concept_last,
    lag(surprise, 2, 0) over concept_so_far as concept_second_last,
    lag(surprise, 3, 0) over concept_so_far as concept_third_last,
    damped(attempt_number - lag(attempt_number) over concept_so_far, 3) as concept_gap,
    rest(lag(answered_second) over concept_so_far, answered_second) as concept_rest,
    shrunk_mean(sum(partial) over concept_so_far - partial, prior_attempts) as concept_partial,
    lag(partial, 1, 0) over concept_so_far as concept_last_partial
from by_attempt
join exercises using (exercise_id)
window concept_so_far as (partition by student_key, concept_key order by attempt_number rows unbounded preceding)
