"""The tables that are made from other tables, each as one task or, if it is by student, as one for each partition."""

import json
from dataclasses import dataclass
from pathlib import Path

import pyarrow.parquet as pq

from shuffle import of_partition
from tasks import TRAINING, Plan


@dataclass(frozen=True)
class Summary:
    plan: Plan
    table: str
    reads: frozenset[str]
    partition: int | None  # of the logs, or None for all students

    def work(self) -> None:
        with self.plan.project.scratch(["students"]) as roster, self.plan.output(self.table, self.partition or 0) as file:
            roster.tracebook("run", "--only", "ingest")
            tables = self.plan.draft
            if self.partition is not None:
                tables = roster.root / "tables"
                for table in self.reads:
                    self.take_own_rows(table, self.partition, tables / table)
            roster.tracebook("summarize", tables, self.table, file)

    def take_own_rows(self, table: str, partition: int, folder: Path) -> None:
        """Fill a folder with the rows of the partition's students, or with all of a table that names no student."""
        folder.mkdir(parents=True)
        for part in (self.plan.draft / table).iterdir():
            if "by_student" in self.plan.tags[table]:
                if part.name == self.plan.part_name(partition):
                    (folder / part.name).symlink_to(part)
            elif "student_id" in pq.read_schema(part).names:
                rows = of_partition(pq.read_table(part), partition - TRAINING - 1, self.plan.log_partitions)
                pq.write_table(rows, folder / part.name)
            else:
                (folder / part.name).symlink_to(part)


def summary_rounds(plan: Plan) -> list[list[Summary]]:
    """List the tasks, so that each reads only what earlier rounds have made."""
    partitions: list[int | None] = [*range(TRAINING + 1, plan.first_of_answers)]
    return [
        [
            Summary(plan, table, frozenset(reads), partition)
            for table, reads in tables.items()
            for partition in (partitions if "by_student" in plan.tags[table] else [None])
        ]
        for tables in json.loads(plan.project.tracebook("summary-rounds"))
    ]
