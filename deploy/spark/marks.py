"""Brings the written answers that a person has marked to the partitions of the logs, since they count towards mastery."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from project import Project
from shuffle import input_files, of_partition


def collect_marks(project: Project, file: Path) -> None:
    """Write the marked answers to a file, unless the project has no ratings."""
    if any(input_files(project.root, "ratings")):
        with project.scratch(["answers", "ratings", "script", "items"]) as writing:
            for stage in ["ingest", "features"]:
                writing.tracebook("run", "--only", stage)
            writing.tracebook("marked-answers", file)


def deliver_marks(file: Path, root: Path, partition: int, partitions: int) -> None:
    """Give a project its own students' marked answers, without their text, each as a share of one mark."""
    if not file.exists():
        return
    marks = of_partition(pq.read_table(file), partition, partitions)

    def write(folder: str, columns: list[str], **constants: object) -> None:
        table = marks.group_by(columns, use_threads=False).aggregate([])
        for name, value in constants.items():
            table = table.append_column(name, pa.repeat(pa.scalar(value), len(table)))
        (root / "data" / folder).mkdir()
        pq.write_table(table, root / "data" / folder / "marked.parquet")

    marks = marks.append_column("score", marks["credit"].cast(pa.float64()))
    write("answers", ["answer_id", "question_id", "student_id", "answered_at"], text="")
    write("ratings", ["answer_id", "score"])
    write("script", ["question_id", "concept_id"], kind="question", text="", max_score=1)
