"""Simulates classes in which each student's true mastery is known."""

import math
from datetime import datetime, timedelta
from random import Random
from statistics import fmean
from typing import NamedTuple

from figures.data import Record

CONCEPTS, ITEMS = 8, 30
TERM_START = datetime(2026, 9, 7, 9)

Cell = tuple[str, str]  # a student and a concept


class World(NamedTuple):
    """How a class learns, and how its work is set and marked."""

    learning: str = "gradual"  # or sudden, or none
    items: str = "shuffled"  # or adaptive, or shared
    marks: int = 1
    has_holiday: bool = False


WORLDS = {
    "learns a little with each attempt": World(),
    "learns all at once, or never": World(learning="sudden"),
    "does not learn": World(learning="none"),
    "gets harder items as it improves": World(items="adaptive"),
    "meets the same new items together": World(items="shared"),
    "is marked out of 4": World(marks=4),
    "forgets over ten weeks off": World(has_holiday=True),
}


def logistic(x: float) -> float:
    return 1 / (1 + math.exp(-x))


class Learner:
    """One student at work on one concept. Skill and difficulty are in logits."""

    def __init__(self, world: World, chance: Random, difficulties: list[float], skill: float, pace: float) -> None:
        self.world, self.chance, self.difficulties = world, chance, difficulties
        self.start, self.gain, self.pace = skill, 0.0, pace
        self.unseen = list(range(ITEMS))
        self.work: list[tuple[float, int, int]] = []  # day, item and score

    def skill(self) -> float:
        return self.start + self.gain

    def next_item(self) -> int:
        if self.world.items == "adaptive":
            return min(
                self.unseen, key=lambda item: abs(self.chance.gauss(self.skill() / 2, 0.6) - self.difficulties[item])
            )
        return self.unseen[0] if self.world.items == "shared" else self.chance.choice(self.unseen)

    def attempt(self, day: float) -> None:
        self.unseen.remove(item := self.next_item())
        share = logistic(self.skill() - self.difficulties[item])
        self.work.append((day, item, sum(self.chance.random() < share for _ in range(self.world.marks))))
        if self.world.learning == "gradual":
            self.gain += self.pace
        elif self.world.learning == "sudden" and self.chance.random() < 0.6 * self.pace:
            self.gain = 3

    def study(self, week: int) -> None:
        count = 20 if self.world.items == "shared" else self.chance.randint(5, 24)
        for step in range(count):
            self.attempt(7 * week + 6 * step / count)
        if self.world.has_holiday:
            self.gain /= 2
            for hour in range(4 if self.chance.random() < 0.4 else 0):
                self.attempt(7 * (CONCEPTS + 10) + week + hour / 24)


def simulate(world: World, students: int, seed: int) -> tuple[list[Record], dict[Cell, float]]:
    """Give a log, and each student's final chance on an ordinary item of each concept. A concept takes a week."""
    chance, log, truth = Random(seed), [], {}
    abilities = [chance.gauss(0, 0.8) for _ in range(students)]
    learns = [chance.random() < 0.8 for _ in range(students)]
    for week in range(CONCEPTS):
        level, drawn = chance.gauss(-0.6, 0.5), [chance.gauss(0, 0.8) for _ in range(ITEMS)]
        difficulties = [difficulty - fmean(drawn) for difficulty in drawn]
        for student, ability in enumerate(abilities):
            pace = chance.uniform(0.04, 0.2) if learns[student] else 0
            learner = Learner(world, chance, difficulties, chance.gauss(level + ability, 0.6), pace)
            learner.study(week)
            truth[str(student), f"c{week}"] = logistic(learner.skill())
            log += [
                {
                    "student_id": str(student),
                    "concept_id": f"c{week}",
                    "item_id": f"q{week}-{item}",
                    "score": str(score),
                    "max_score": str(world.marks),
                    "answered_at": f"{TERM_START + timedelta(days=day):%Y-%m-%d %H:%M:%S}",
                }
                for day, item, score in learner.work
            ]
    return log, truth
