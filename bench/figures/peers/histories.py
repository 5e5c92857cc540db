"""Reads a log as the tracing peers need it: one sequence of integers for each student."""

import csv
import gzip
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

UNKNOWN = 0


class Attempt(NamedTuple):
    concept: int
    item: int
    correct: int


class Vocabulary:
    """Numbers the concepts and items of the training students. Any others are UNKNOWN."""

    def __init__(self) -> None:
        self.concepts: dict[str, int] = {}
        self.items: dict[str, int] = {}

    def read(self, path: Path, *, learn: bool) -> list[list[Attempt]]:
        """Give each student's attempts in order.

        An attempt's concepts are joined into one. As separate steps, the first would give away the answer to the next.
        """
        students: dict[str, dict[int, list[dict[str, str]]]] = defaultdict(lambda: defaultdict(list))
        with gzip.open(path, "rt", newline="") as file:
            for row in csv.DictReader(file):
                students[row["student_id"]][int(row["position"])].append(row)

        def number(known: dict[str, int], name: str) -> int:
            return known.setdefault(name, len(known) + 1) if learn and name else known.get(name, UNKNOWN)

        def attempt(rows: list[dict[str, str]]) -> Attempt:
            concept = number(self.concepts, "+".join(sorted({row["concept_id"] for row in rows})))
            return Attempt(concept, number(self.items, rows[0].get("item_id", "")), int(rows[0]["correct"]))

        return [[attempt(rows) for _, rows in sorted(history.items())] for history in students.values()]
