"""How near mastery comes to the truth, and to students' next answers."""

import math
from collections import defaultdict
from collections.abc import Mapping
from datetime import timedelta
from itertools import pairwise
from random import Random
from statistics import fmean
from typing import Any

from sklearn.metrics import roc_auc_score

from figures.bench import Bench, Rows
from figures.classroom import CONCEPTS, TERM_START, WORLDS, Cell, World, simulate
from figures.data import Record, grouped, read_csv, write_csv
from figures.groups.tracing import train_then_score
from figures.project import Project

DECAYS = (0.7, 0.8, 0.9, 0.95, 1.0)
CLASS_SIZE = 30


def mastery_of(project: Project, log: list[Record]) -> dict[Cell, dict[str, Any]]:
    project.write("logs/class.csv", log).run()
    return {(row["student_id"], row["concept_id"]): row for row in project.query("mastery")}


def credit(row: Record) -> float:
    return float(row["correct"]) if "correct" in row else float(row["score"]) / float(row["max_score"])


def running_average(log: list[Record], decay: float, prior: float, prior_weight: float) -> dict[Cell, float]:
    """Average each student's marks on a concept, with a mark counting decay times as much as the next."""
    earned: dict[Cell, float] = defaultdict(float)
    weight: dict[Cell, float] = defaultdict(float)
    for row in log:
        cell = row["student_id"], row["concept_id"]
        earned[cell], weight[cell] = decay * earned[cell] + credit(row), decay * weight[cell] + 1
    return {cell: (earned[cell] + prior * prior_weight) / (weight[cell] + prior_weight) for cell in earned}


def score_world(bench: Bench, world: World, students: int, classes: int) -> dict[str, float]:
    squares: dict[str | float, float] = defaultdict(float)  # by estimator; a number is a running average's decay
    is_held = []
    for seed in range(classes):
        log, truth = simulate(world, students, seed)
        ours, theirs = mastery_of(bench.project(), log), bench.peer("bkt", write_csv(bench.scratch / "class.csv", log))
        estimates: dict[str | float, Mapping[Cell, float]] = {
            "Tracebook": {cell: row["mastery"] for cell, row in ours.items()},
            "pyBKT": {(student, concept): theirs[concept][student] for student, concept in truth},
        }
        for decay in DECAYS:
            estimates[decay] = running_average(log, decay, 0.5, 1)
        for estimator, estimate in estimates.items():
            squares[estimator] += sum((estimate[cell] - true) ** 2 for cell, true in truth.items())
        is_held += [ours[cell]["mastery_low"] <= true <= ours[cell]["mastery_high"] for cell, true in truth.items()]
    best = min(squares[decay] for decay in DECAYS)
    errors = {f"{name}'s error": math.sqrt(squares[name] / best) for name in ("Tracebook", "pyBKT")}
    return errors | {"the interval holds the truth": fmean(is_held)}


def idle_changes(bench: Bench) -> float:
    """Give the share of levels that change in a week, among the half of the students who stopped at mid-term."""
    log, _ = simulate(World(), bench.size(60, 10), seed=0)
    project, levels, halfway = bench.project(), [], CONCEPTS // 2
    for week in range(halfway, bench.size(CONCEPTS, halfway + 1) + 1):
        ends = [str(TERM_START + timedelta(weeks=weeks)) for weeks in (halfway, week)]
        found = mastery_of(project, [row for row in log if row["answered_at"] < ends[int(row["student_id"]) % 2]])
        levels.append({cell: row["level"] for cell, row in found.items() if int(cell[0]) % 2 == 0})
    return fmean(before[cell] != after[cell] for before, after in pairwise(levels) for cell in before)


def simulated(bench: Bench) -> Rows:
    """Error of mastery over that of the best running average, beside pyBKT's (mastery.md)."""
    for story, world in WORLDS.items():
        for students, classes in bench.size([(28, 6), (200, 2)], [(4, 1)]):
            yield {"the class": story, "students": students, **score_world(bench, world, students, classes)}
    yield {"idle students' levels that change in a week": idle_changes(bench)}


def next_answers(bench: Bench, name: str) -> float:
    """Load two thirds of the work of classes of busy students, and predict three more answers on each concept."""
    busy = [rows for rows in grouped(read_csv(bench.data.log(name, "train")), "student_id").values() if len(rows) >= 40]
    drawn, ours, theirs = Random(1).sample(busy, min(len(busy) // CLASS_SIZE, 6) * CLASS_SIZE), 0.0, 0.0
    while drawn:
        members, drawn = drawn[:CLASS_SIZE], drawn[CLASS_SIZE:]
        loaded, later = [], defaultdict(list)
        for rows in members:
            for row in rows:
                if 3 * int(row["position"]) <= 2 * int(rows[-1]["position"]):
                    loaded.append(row)
                else:
                    later[row["student_id"], row["concept_id"]].append(credit(row))
        averages = running_average(loaded, 0.85, fmean(map(credit, loaded)), 2)
        for cell, estimate in mastery_of(bench.project(), loaded).items():
            for answer in later[cell][:3]:
                ours, theirs = ours + (estimate["mastery"] - answer) ** 2, theirs + (averages[cell] - answer) ** 2
    return ours / theirs


def real(bench: Bench) -> Rows:
    """Squared error of mastery on real students' next answers over a running average's, and its AUC (mastery.md)."""
    for name in bench.chosen("assist2009-items", "assist2015", "assistchall"):
        yield {"set": name, "error in classes of 30": next_answers(bench, name)}
    for name in bench.chosen("assist2009-items"):
        train_then_score(bench, project := bench.project(), name)
        tested = {row["student_id"] for row in read_csv(bench.data.log(name, "test"))}
        rows = [row for row in project.query("mastery_before") if row["student_id"] in tested]
        auc = roc_auc_score([row["is_correct"] for row in rows], [row["mastery_before"] for row in rows])
        yield {"set": name, "AUC of mastery alone": float(auc)}
