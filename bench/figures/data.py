"""Finds and reads the public data, which bench/README.md describes."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import IO, Literal

from figures.process import BenchError

LOGS = ("assist2009-items", "assist2009", "assist2015", "assistchall", "statics2011", "synthetic5")
GRADED = ("mohler", "beetle", "asap-sas", "asap-aes")
SUBJECTS = ("cs", "physics", "biology")

Record = dict[str, str]


def open_csv(path: Path, mode: Literal["rt", "wt"]) -> IO[str]:
    if path.suffix == ".gz":
        return gzip.open(path, mode, encoding="utf-8", newline="")
    return open(path, mode, encoding="utf-8", newline="")


def read_csv(path: Path) -> list[Record]:
    with open_csv(path, "rt") as file:
        return list(csv.DictReader(file))


def write_csv(path: Path, rows: Sequence[Mapping[str, object]]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    with open_csv(path, "wt") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def grouped(rows: Iterable[Record], column: str) -> dict[str, list[Record]]:
    groups = defaultdict(list)
    for row in rows:
        groups[row[column]].append(row)
    return dict(groups)


def count_attempts(log: Iterable[Record]) -> int:
    """Count an attempt once, though it has a row for each concept."""
    return len({(row["student_id"], row["position"]) for row in log})


def paragraphs(*files: Path) -> list[str]:
    return [text for file in files for text in file.read_text(encoding="utf-8").split("\n\n") if text.strip()]


class Data:
    """The folder of public data. With a second folder, it hands out tiny samples, which it keeps there."""

    def __init__(self, folder: Path, samples: Path | None) -> None:
        self.folder, self.samples = folder, samples

    def log(self, name: str, side: str) -> Path:
        whole, path = self.locate(f"logs/{name}.{side}.csv.gz")
        if not path.exists():
            busy = [rows[:45] for rows in grouped(read_csv(whole), "student_id").values() if len(rows) >= 45]
            write_csv(path, [row for rows in busy[:30] for row in rows])
        return path

    def graded(self, name: str, table: str) -> Path:
        whole, path = self.locate(f"grading/{name}/{table}.csv.gz")
        if not path.exists():
            kept: list[Record] = []
            for of_split in grouped(read_csv(whole.with_name("key.csv.gz")), "split").values():
                questions = sorted(grouped(of_split, "question_id").items())[:2]
                kept += [row for _, rows in questions for row in rows[:: max(1, len(rows) // 12)]]
            column = "question_id" if table == "script" else "answer_id"
            ids = {row[column] for row in kept}
            write_csv(path, [row for row in read_csv(whole) if row[column] in ids])
        return path

    def corpus(self, subject: str) -> Path:
        whole, path = self.locate(f"corpus/{subject}/{subject}.txt")
        if not path.exists():
            path.parent.mkdir(parents=True)
            path.write_text("\n\n".join(paragraphs(whole)[:100]), encoding="utf-8")
        return path

    def locate(self, name: str) -> tuple[Path, Path]:
        """Give the whole file, and the one to use."""
        if not (self.folder / name).is_file():
            raise BenchError(f"{self.folder / name} is missing; bench/README.md says where it comes from")
        return self.folder / name, (self.samples or self.folder) / name
