"""The demo's data as Parquet, with what makes partitioning hard."""

import os
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from project import Project, cache_with_model


@pytest.fixture(scope="session")
def binary(tmp_path_factory):
    if built := os.environ.get("TRACEBOOK"):
        return Path(built).absolute()
    path = tmp_path_factory.mktemp("bin") / "tracebook"
    subprocess.run(["go", "build", "-o", path, "./cmd/tracebook"], cwd=Path(__file__).parents[2], check=True)
    return path


def add_many_answers(root, scratch):
    """Add more answers than the leading questions hold, cut short to be quick."""
    flags = ["-students", "0", "-answers", "24000", "-questions", "40", "-rated", "0.02"]
    subprocess.run(["go", "run", "./bench/simulate", *flags, scratch], cwd=Path(__file__).parents[2], check=True)
    shutil.copy(scratch / "data/script/script.csv", root / "data/script/many.csv")
    shutil.copy(scratch / "data/ratings/1.csv", root / "data/ratings/many.csv")
    many = pd.read_csv(scratch / "data/answers/1.csv")
    many["text"] = many["text"].str[:100]
    many.loc[:39, "answer_id"] = None  # a bad row in every question
    many.to_parquet(root / "data/answers/many.parquet", row_group_size=5000)


@pytest.fixture(scope="session")
def school(binary, tmp_path_factory):
    demo, root = tmp_path_factory.mktemp("demo"), tmp_path_factory.mktemp("school")
    subprocess.run([binary, "demo", demo], check=True, capture_output=True)
    subprocess.run([binary, "-C", demo, "models", "export", root / "demo.models"], check=True, capture_output=True)
    shutil.copytree(demo / "data", root / "data", ignore=shutil.ignore_patterns("logs", "answers"))
    settings = "threads: 1\ntimezone: America/Chicago\ntracing: {max_epochs: 2}\n"
    (root / "tracebook.yaml").write_text(settings + "grading: {language_model: none}\n")  # which would take many minutes
    logs, answers = root / "data/logs", root / "data/answers"
    logs.mkdir()
    answers.mkdir()
    pd.read_csv(demo / "data/answers/answers.csv", dtype=str).to_parquet(answers / "answers.parquet")
    add_many_answers(root, tmp_path_factory.mktemp("many"))

    term = pd.read_csv(demo / "data/logs/practice.csv", dtype={"score": str}, parse_dates=["answered_at"])
    week = pd.read_csv(demo / "data/logs/practice-last-week.csv", dtype={"student_id": "category"})
    term = term.sort_values("answered_at", kind="stable", ignore_index=True)
    term["answered_at"] = term["answered_at"].dt.floor("10min") + pd.Timedelta(seconds=1)  # so file order breaks ties
    term["student_id"] = term["student_id"].replace({"S010": "007", "S011": "7", "S012": "Zo\u00eb"})
    term.loc[[100, 9000, 21000], "score"] = "maybe"
    term.loc[15000, "student_id"] = None
    term.to_parquet(logs / "week2.parquet", row_group_size=3000)
    week.rename(columns={"student_id": "User Id"}).to_parquet(logs / "week9.parquet", row_group_size=2000)

    for name, student, spelling in [("week10", "7", 7.0), ("week11", "Zo\u00eb", " Zoe\u0308 ")]:
        theirs = term[term["student_id"] == student].drop_duplicates(["item_id", "answered_at"], keep=False).head(2)
        corrections = theirs.assign(student_id=spelling, score=(theirs["score"] == "0") * theirs["max_score"])
        corrections.to_parquet(logs / f"{name}.parquet", index=False)
    (logs / "_SUCCESS").touch()
    return Project(binary, root, cache_with_model())
