"""What a Spark task does with its partition. Nothing here imports Spark."""

import json
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from marks import deliver_marks
from project import JobError, Project
from shuffle import Piece, RowGroup, Rows, cut, join, lot_of

MODELS = "tracebook.models"
UNFINISHED = "_unfinished"
LINKED = f"{UNFINISHED}/linked"
NO_ANSWER = "no answer has this answer_id"
MARKS = f"{UNFINISHED}/marks.parquet"

MIRRORED = ("items", "students", "concepts", "assessments")  # the folders that every scoring task reads whole

NEED_MORE = {"summary", "since_last_night"}  # the tags of tables that need more than a partition

TRAINING = 0  # the first partition; those of the logs follow it, then those of the answers

Place = tuple[int, str, int]  # a piece's partition, path and first row


@dataclass(frozen=True)
class Plan:
    project: Project
    draft: Path  # the output, until it is whole
    log_partitions: int
    answer_partitions: int
    training_share: float  # of the students
    leading_questions: tuple[str, ...] = ()  # which other questions' grades depend on

    @property
    def first_of_answers(self) -> int:
        return TRAINING + 1 + self.log_partitions

    @property
    def partitions(self) -> int:
        return self.first_of_answers + self.answer_partitions

    @cached_property
    def tags(self) -> dict[str, list[str]]:
        return dict(json.loads(self.project.tracebook("table-tags")))

    def tables(self, tag: str) -> list[str]:
        """List the tables with a tag that one partition can make by itself."""
        return [table for table, tags in self.tags.items() if tag in tags and not NEED_MORE.intersection(tags)]

    def route(self, group: RowGroup) -> Iterator[tuple[Place, Piece]]:
        if group.path.startswith("data/logs/"):
            first, pieces = TRAINING + 1, cut(self.project.root, group, self.log_partitions, sample=self.training_share)
        else:
            first, pieces = (
                self.first_of_answers,
                cut(self.project.root, group, self.answer_partitions, shared=self.leading_questions),
            )
        for number, piece in pieces:
            yield (TRAINING if number is None else first + number, piece.path, int(piece.rows[0])), piece

    def work(self, partition: int, pieces: Iterable[Piece]) -> int:
        """Do a partition's work, and return how many rows and files it rejected."""
        if partition == TRAINING:
            self.train(pieces)
            return 0
        if partition < self.first_of_answers:
            return self.score(partition, pieces, [*MIRRORED], self.tables("by_student"))
        folders, tables = ["ratings", "script", "corpus", *MIRRORED], self.tables("by_question")
        if partition == self.first_of_answers:
            tables = tables + self.tables("reference")
        if self.answer_partitions == 1:
            folders.append("answers")
        return self.score(partition, pieces, folders, tables)

    def train(self, pieces: Iterable[Piece]) -> None:
        with self.project.scratch(["items", "assessments", "script", "corpus", "answers", "ratings"]) as sample:
            join(sample.root, pieces)
            sample.tracebook("train-for-export")
            sample.tracebook("models", "export", self.draft / MODELS)

    def score(self, partition: int, pieces: Iterable[Piece], folders: list[str], tables: list[str]) -> int:
        with self.project.scratch(folders) as part:
            origins = join(part.root, pieces)
            if partition < self.first_of_answers:
                deliver_marks(self.draft / MARKS, part.root, partition - TRAINING - 1, self.log_partitions)
            part.tracebook("models", "import", self.draft / MODELS)
            part.tracebook("run", "--no-train")
            rejected, linked = traced_rejections(part, origins)
            if partition >= self.first_of_answers:
                with self.output(LINKED, partition) as file:
                    pq.write_table(linked, file)
            with self.output("rejected_rows", partition) as file:
                pq.write_table(rejected, file)
            for table in tables:
                with self.output(table, partition) as file:
                    if "by_question" in self.tags[table]:
                        pq.write_table(self.own_questions(pq.read_table(part.published(table)), partition), file)
                    else:
                        shutil.copyfile(part.published(table), file)
        return len(rejected)

    def own_questions(self, table: pa.Table, partition: int) -> pa.Table:
        """Leave out the leading questions that another partition speaks for."""
        home = partition - self.first_of_answers
        copies = [key for key in table["question_id"].unique().to_pylist() if lot_of(key) % self.answer_partitions != home]
        return table.filter(pc.invert(pc.is_in(table["question_id"], pa.array(copies, pa.string()))))

    @staticmethod
    def part_name(partition: int) -> str:
        return f"part-{partition:05}.parquet"

    @contextmanager
    def output(self, table: str, partition: int) -> Iterator[Path]:
        """Give a file to write. It then takes the partition's one name, so a retry replaces it and adds no rows."""
        with tempfile.TemporaryDirectory(dir=self.draft / UNFINISHED) as folder:
            file = Path(folder, self.part_name(partition))
            yield file
            (self.draft / table).mkdir(exist_ok=True)
            file.replace(self.draft / table / file.name)

    def reject_linked(self) -> int:
        """Add the rows of the folders that tasks read whole, and return their number.

        A task rejects a rating whose answer is another task's, so a row counts only if every task rejected it.
        """
        linked = pq.read_table(self.draft / LINKED)
        verdicts = defaultdict(list)
        for row in linked.to_pylist():
            verdicts[row["path"], row["line"]].append(row)
        rows = [
            min(same, key=lambda row: row["reason"].startswith(NO_ANSWER))
            for same in verdicts.values()
            if len(same) >= self.answer_partitions
        ]
        with self.output("rejected_rows", self.partitions) as file:
            pq.write_table(pa.Table.from_pylist(rows, linked.schema), file)
        return len(rows)


def find_leading_questions(project: Project) -> tuple[str, ...]:
    with project.scratch(["answers", "ratings", "script"]) as writing:
        writing.tracebook("run", "--only", "ingest")
        return tuple(json.loads(writing.tracebook("leading-questions")))


def traced_rejections(part: Project, origins: dict[str, Rows]) -> tuple[pa.Table, pa.Table]:
    """Give the partition's own rejected_rows, with the original files' row numbers, and those of the linked folders."""
    for file in pq.read_table(part.published("source_files")).to_pylist():
        if file["path"] in origins and file["problem"]:  # its rows would be in some partitions and not in others
            raise JobError(f"{file['path']} was set aside; any line named counts one partition's rows: {file['problem']}")
    rejected = pq.read_table(part.published("rejected_rows"))
    own = [row for row in rejected.to_pylist() if row["path"] in origins]
    for row in own:
        row["line"] = int(origins[row["path"]][row["line"] - 1]) + 1
    linked = [row for row in rejected.to_pylist() if row["path"] not in origins]
    return pa.Table.from_pylist([row for row in own if row["line"]], rejected.schema), pa.Table.from_pylist(
        linked, rejected.schema
    )
