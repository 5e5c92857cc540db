"""The job's steps, without Spark."""

import shutil

import pandas as pd
import pytest

from comparison import assert_as_on_one_machine
from marks import collect_marks
from project import JobError
from shuffle import find_row_groups
from summaries import summary_rounds
from tasks import MARKS, UNFINISHED, Plan, find_leading_questions


def work(plan, groups, partitions):
    placed = sorted(pair for group in reversed(groups) for pair in plan.route(group))
    return sum(plan.work(n, [piece for place, piece in placed if place[0] == n]) for n in partitions)


def test_partitions_make_the_same_tables_though_one_runs_twice(school, tmp_path):
    (tmp_path / UNFINISHED).mkdir()
    collect_marks(school, tmp_path / MARKS)
    leading = find_leading_questions(school)
    plan = Plan(school, tmp_path, log_partitions=3, answer_partitions=2, training_share=0.5, leading_questions=leading)
    groups = find_row_groups(school, "logs", "student_id") + find_row_groups(school, "answers", "question_id")
    assert work(plan, groups, range(plan.partitions)) == 44
    work(plan, groups, [2])
    assert plan.reject_linked() == 2, "only the ratings of answers that no partition has"
    for summaries in summary_rounds(plan):
        for summary in summaries:
            summary.work()
    assert len(list((tmp_path / "student_knowledge").iterdir())) == 3
    shutil.rmtree(tmp_path / UNFINISHED)
    assert_as_on_one_machine(tmp_path, school)

    for part in (tmp_path / "grades").iterdir():
        assert set(pd.read_parquet(part)["question_id"]) - set(leading), "each has questions that the other never saw"

    is_live = pd.read_parquet(tmp_path / "predictions").groupby("student_id")["split"].agg(lambda s: (s == "live").mean())
    assert set(is_live) == {0, 1}, "the sample is of whole students"
    assert 0.35 < is_live.mean() < 0.65
    assert {"007", "7", "Zo\u00eb"} < set(is_live.index)


@pytest.mark.parametrize(
    ("name", "write", "message"),
    [
        ("a.csv", lambda path: path.write_text("student_id,item_id,correct\n1,2,1\n"), "a.csv is not Parquet"),
        ("a.parquet", lambda path: path.write_text("PAR1"), "a.parquet can't be read"),
        ("a.parquet", pd.DataFrame({"who": [1], "item_id": [1], "correct": [1]}).to_parquet, "no column of its own"),
    ],
)
def test_a_log_that_cannot_be_cut_is_refused(school, name, write, message):
    with school.scratch([]) as project:
        (project.root / "data/logs").mkdir()
        write(project.root / "data/logs" / name)
        with pytest.raises(JobError, match=message):
            find_row_groups(project, "logs", "student_id")
