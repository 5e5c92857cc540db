"""How well grades agree with the people who rated the public sets."""

from collections.abc import Iterator, Mapping
from random import Random
from statistics import correlation, fmean
from typing import Any

from sklearn.metrics import cohen_kappa_score, f1_score

from figures.bench import Bench, Rows, language_model
from figures.data import GRADED, SUBJECTS, Record, grouped, read_csv
from figures.project import Project

CORPORA = {"mohler": "cs", "beetle": "physics"}  # the other sets have no corpus and no reference answers

Grades = Mapping[str, dict[str, Any]]  # by answer


def course(bench: Bench, name: str, model: object) -> Project:
    """Give a project of a set's script, answers and corpus, with no ratings."""
    project = bench.project(grading={"language_model": str(model)})
    for table in ("script", "answers"):
        project.copy(table, bench.data.graded(name, table))
    return project.copy("corpus", bench.data.corpus(CORPORA[name])) if name in CORPORA else project


def rate(project: Project, rated: list[Record]) -> Project:
    marks = [{"answer_id": row["answer_id"], "score": row["score"]} for row in rated]
    return project.write("ratings/marks.csv", marks) if marks else project


def grades_of(project: Project) -> Grades:
    project.run()
    return {row["answer_id"]: row for row in project.query("grades")}


def scores(grades: Grades, key: list[Record]) -> tuple[list[float], list[float]]:
    """Give people's scores and the predicted ones."""
    return [float(row["score"]) for row in key], [grades[row["answer_id"]]["predicted_score"] for row in key]


def quadratic_kappa(grades: Grades, key: list[Record]) -> float:
    people, predicted = ([round(score) for score in side] for side in scores(grades, key))
    scale = range(max(people + predicted) + 1)  # so that a score that nobody got still takes up a step
    return float(cohen_kappa_score(people, predicted, labels=list(scale), weights="quadratic"))


def weighted_f1(grades: Grades, key: list[Record]) -> float:
    people, predicted = ([score >= 0.5 for score in side] for side in scores(grades, key))
    return float(f1_score(people, predicted, average="weighted"))


def measures(bench: Bench, name: str, model: object) -> Iterator[tuple[str, str, float | None]]:
    """Yield the ratings that were given, the measure and its value."""
    key = read_csv(bench.data.graded(name, "key"))
    if name in CORPORA:
        grades = grades_of(course(bench, name, model))
        yield "none", "r", correlation(*scores(grades, key))
        passed = [(grades[row["answer_id"]], row) for row in key if not grades[row["answer_id"]]["needs_review"]]
        yield "none", "share that passes without review", len(passed) / len(key)
        misses = [abs(grade["predicted_score"] - float(row["score"])) > grade["max_score"] / 2 for grade, row in passed]
        yield "none", "of those, off by over half", fmean(misses) if misses else None

        questions = grouped(Random(1).sample(key, len(key)), "question_id").values()
        grades = grades_of(rate(course(bench, name, model), [row for rows in questions for row in rows[:5]]))
        yield "five a question", "r", correlation(*scores(grades, [row for rows in questions for row in rows[5:]]))

    splits = grouped(key, "split")
    rated = splits.pop("train")
    grades = grades_of(rate(course(bench, name, model), rated))
    for split, rows in splits.items():
        if name == "mohler":
            measure, value = "r", correlation(*scores(grades, rows))
        elif name == "beetle":
            measure, value = "weighted F1", weighted_f1(grades, rows)
        else:
            measure, value = "QWK", fmean(quadratic_kappa(grades, own) for own in grouped(rows, "question_id").values())
        yield f"{len(rated):,}", f"{measure} on {split}", value


def agreement(bench: Bench) -> Rows:
    """Agreement of grades with people's, without and with the language model (grading.md)."""
    for name in bench.chosen(*GRADED):
        both = zip(measures(bench, name, "none"), measures(bench, name, language_model()), strict=True)
        for (ratings, measure, plain), (_, _, with_model) in both:
            yield {"set": name, "ratings": ratings, "measure": measure, "no language model": plain, "with it": with_model}
    for name in bench.chosen("mohler"):
        key = read_csv(bench.data.graded(name, "key"))
        raters = [[float(row[rater]) for row in key] for rater in ("rater_1", "rater_2")]
        yield {"set": name, "r between the raters": correlation(*raters)}


def settings(bench: Bench) -> Rows:
    """The AutoTutor paper's experiment on Mohler's data: which course text helps (evaluation.md)."""
    project = bench.project(grading={"language_model": "none"})
    for table in ("script", "answers"):
        project.copy(table, bench.data.graded("mohler", table))
    for subject in SUBJECTS:
        project.copy(f"corpus/{subject}", bench.data.corpus(subject))
    rate(project, read_csv(bench.data.graded("mohler", "key")))
    project.call("evaluate", "grading", "--specific", "cs", "--dimensions", bench.size("200,300,400", "10"))
    yield from project.query("corpus_balance")
    yield from project.query("recommended_settings")
