"""A kept project, against a temporary one."""

import json

import pandas as pd
import polars as pl
import pytest

import tracebook

QUESTION = {"id": "Q1", "question": "Why?", "ideal": "Old."}


def test_each_run_sees_only_its_own_frame(attempts, temporary_files):
    first, second = tracebook.run(attempts), tracebook.run(attempts.head(3).assign(correct=1))
    assert list(temporary_files.iterdir()) == []
    assert len(first.predictions) == 6
    assert second.predictions.is_correct.tolist() == [True] * 3


def test_project_accumulates_corrects_and_forgets(attempts, tmp_path):
    project = tracebook.Project(tmp_path / "my school")
    with pytest.raises(tracebook.TracebookError, match="nothing is published"):
        project.read(pd.DataFrame)
    first = project.update(attempts.head(4), settings={"tracing": {"model": "bkt"}})
    second = project.update(attempts.tail(3).assign(correct=1), train=False)
    assert second.predictions.is_correct.tolist() == [True, False, True, True, True, True]
    assert len(first.predictions) == 4
    assert second.models.model_id.tolist() == first.models.model_id.tolist()
    assert (project.folder / "data/logs/from-python.parquet").stat().st_mode & 0o077 == 0
    assert project.read(pl.DataFrame).mastery["mastery"].to_list() == second.mastery.mastery.tolist()
    assert json.loads(project.command("status", "--format", "json"))["is_ok"]

    chances = project.predict(pl.DataFrame({"student_id": ["ann", "new"], "item_id": "q1"}))
    assert chances["basis"].to_list() == ["work on the concept", "unknown student"]
    with pytest.raises(tracebook.TracebookError, match=r"^pairs, row 1: "):
        project.predict(pl.DataFrame({"student_id": ["ann", None], "item_id": "q1"}))

    project.command("forget", "--student", "007")
    assert set(project.read(pd.DataFrame).mastery.student_id) == {"ann"}
    with pytest.raises(tracebook.TracebookError, match="removed this publication"):
        first["mastery"]


def test_row_lost_from_an_earlier_frame_is_not_blamed_on_this_one(attempts, tmp_path):
    project = tracebook.Project(tmp_path)
    with pytest.raises(tracebook.ProblemError, match="attempts, row 1"):
        project.update(attempts.head(3).assign(correct=["1", "maybe", "1"]))
    with pytest.raises(tracebook.ProblemError, match="maybe"):
        project.read(pd.DataFrame)
    with pytest.raises(tracebook.ProblemError) as raised:
        project.update(attempts.tail(3))
    assert [rejection[:2] for rejection in raised.value.results.rejections] == [("data/logs/from-python.parquet", None)]
    project.command("forget", "--set-aside", "data/logs/from-python.parquet")
    assert len(project.read(pd.DataFrame).predictions) == 5


def test_mending_a_row_ends_the_problem(attempts, tmp_path):
    project = tracebook.Project(tmp_path)
    with pytest.raises(tracebook.ProblemError):
        project.update(attempts.assign(student_id=attempts.student_id.mask(attempts.index == 1)))
    assert len(project.update(attempts).predictions) == 6


def test_script_in_another_form_replaces_the_old_one(tmp_path):
    project = tracebook.Project(tmp_path)
    answers = pd.DataFrame({"answer_id": ["a1"], "question_id": "Q1", "text": "A gap."})
    project.update(answers=answers, script=[QUESTION])
    results = project.update(
        script=pd.DataFrame({"question_id": "Q1", "kind": ["question", "ideal"], "text": ["Why?", "New."]})
    )
    assert results.grade_aspects.aspect_text.tolist() == ["New."]


def test_clash_with_an_earlier_frame_says_so(tmp_path):
    project = tracebook.Project(tmp_path)
    answers = pd.DataFrame({"answer_id": ["a1", "a2"], "question_id": "Q1", "student_id": ["s", "t"], "text": "A gap."})
    project.update(answers=answers, script=[QUESTION])
    with pytest.raises(tracebook.ProblemError, match=r"answers, row 0 .*compare these or earlier answers, row 1"):
        project.update(answers=answers.assign(student_id=["u", "v"], text="A loop.").iloc[::-1])


def test_owners_settings_are_not_overwritten(attempts, tmp_path):
    (tmp_path / "tracebook.yaml").write_text("threads: 1\n")
    with pytest.raises(tracebook.UsageError, match="left as it is"):
        tracebook.Project(tmp_path).update(attempts, settings={"threads": 2})
    assert (tmp_path / "tracebook.yaml").read_text() == "threads: 1\n"


def test_second_writer_is_refused(attempts, tmp_path):
    project, refusals = tracebook.Project(tmp_path), []

    def intrude(line):
        if line.startswith("ingest"):
            for second in (lambda: project.update(attempts.head(1)), lambda: project.command("run")):
                with pytest.raises(tracebook.LockedError) as raised:
                    second()
                refusals.append(raised.value)

    project.update(attempts, progress=intrude)
    assert len(refusals) == 2
    assert len(pd.read_parquet(tmp_path / "data/logs/from-python.parquet")) == 6
