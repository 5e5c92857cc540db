"""The job's steps, without Spark."""

import pandas as pd
import pytest

from comparison import assert_as_on_one_machine, assert_same
from project import JobError
from shuffle import find_row_groups
from tasks import MODELS, UNFINISHED, Plan


def new_plan(project, draft, **sizes):
    (draft / UNFINISHED).mkdir(parents=True)
    return Plan(project, draft, **{"log_partitions": 3, "answer_partitions": 1, "training_share": 0.5, **sizes})


def work(plan, groups, partitions):
    placed = sorted(pair for group in reversed(groups) for pair in plan.route(group))
    return sum(plan.work(n, [piece for place, piece in placed if place[0] == n]) for n in partitions)


def test_partitions_make_the_same_tables_though_one_runs_twice(school, tmp_path):
    plan, groups = new_plan(school, tmp_path), find_row_groups(school, "logs", "student_id")
    assert work(plan, groups, range(plan.partitions)) == 4
    work(plan, groups, [2])
    (tmp_path / UNFINISHED).rmdir()
    plan.summarize()
    assert_as_on_one_machine(tmp_path, school)

    is_live = pd.read_parquet(tmp_path / "predictions").groupby("student_id")["split"].agg(lambda s: (s == "live").mean())
    assert set(is_live) == {0, 1}, "the sample is of whole students"
    assert 0.35 < is_live.mean() < 0.65
    assert {"007", "7", "Zo\u00eb"} < set(is_live.index)


def test_answers_partitioned_by_question_keep_their_measures(school, tmp_path):
    plan = new_plan(school, tmp_path, answer_partitions=3)
    groups = find_row_groups(school, "answers", "question_id")
    work(plan, groups, [0, *range(plan.first_of_answers, plan.partitions)])
    questions = [set(pd.read_parquet(part)["question_id"]) for part in (tmp_path / "grades").iterdir()]
    assert sum(map(len, questions)) == len(set.union(*questions)) > max(map(len, questions))
    with school.scratch(["answers", "ratings", "script", "corpus", "items", "students"]) as alone:
        alone.tracebook("models", "import", tmp_path / MODELS)
        alone.tracebook("run", "--no-train")
        assert_same(tmp_path, alone, "grade_aspects")
        assert_same(tmp_path, alone, "grades", ["answer_id", "human_score", "completeness", "compatibility", "goodness"])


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
