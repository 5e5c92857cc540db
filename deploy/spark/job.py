"""Runs Tracebook on Spark: trains on a sample of students, scores every partition, and writes Parquet tables."""

import argparse
import math
import shutil
import signal
import sys
import tempfile
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from pyspark import SparkConf, SparkContext

from marks import collect_marks
from project import SET_ASIDE, JobError, Project, cache_with_model
from shuffle import RowGroup, find_row_groups, is_all_parquet
from summaries import Summary, summary_rounds
from tasks import MARKS, MODELS, TRAINING, UNFINISHED, Plan, find_leading_questions

T = TypeVar("T")


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("expected 1 or more")
    return int(text)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("project", type=Path, help="a Tracebook project whose logs are Parquet")
    add("output", type=Path, help="the folder to make")
    add("--binary", default="tracebook", help="the program (default: tracebook, on PATH)")
    add("--models", type=Path, help="a file from 'tracebook models export', in place of training")
    add("--training-rows", type=positive, default=10_000_000, help="log rows to train on (default: %(default)s)")
    add("--partition-rows", type=positive, default=10_000_000, help="log rows in a partition (default: %(default)s)")
    add("--partition-answers", type=positive, default=100_000, help="answers in a partition (default: %(default)s)")
    return parser.parse_args()


def on_executor(spark: SparkContext, work: Callable[[], T]) -> T:
    return spark.parallelize([0], 1).map(lambda _: work()).collect()[0]


def run_on_spark(plan: Plan, groups: list[RowGroup], trains: bool) -> int:
    """Shuffle once, train, score, and then summarize. Return how many rows and files were rejected."""
    with SparkContext(conf=SparkConf().setIfMissing("spark.app.name", "tracebook")) as spark:
        for module in ["marks.py", "project.py", "shuffle.py", "summaries.py", "tasks.py"]:
            spark.addPyFile(str(Path(__file__).with_name(module)))
        on_executor(spark, partial(collect_marks, plan.project, plan.draft / MARKS))
        if plan.answer_partitions > 1:
            plan = replace(plan, leading_questions=on_executor(spark, partial(find_leading_questions, plan.project)))
        work = (
            spark.parallelize(groups, max(1, min(len(groups), 2 * plan.partitions)))
            .flatMap(plan.route)
            .repartitionAndSortWithinPartitions(plan.partitions, lambda place: place[0])  # type: ignore[call-overload]
            .values()
            .mapPartitionsWithIndex(lambda partition, pieces: [plan.work(partition, pieces)])
        )
        if trains:
            spark.runJob(work, list, [TRAINING])
        rejected: int = sum(spark.runJob(work, list, list(range(TRAINING + 1, plan.partitions))))
        for summaries in summary_rounds(plan):
            spark.parallelize(summaries, len(summaries)).foreach(Summary.work)
        return rejected + on_executor(spark, plan.reject_linked)


def run(arguments: argparse.Namespace) -> int:
    binary, output = shutil.which(arguments.binary), arguments.output.absolute()
    if binary is None:
        raise JobError(f"there is no program {arguments.binary}; name it with --binary")
    if output.exists():
        raise JobError(f"{output} exists; name a new folder")
    has_answers = any(arguments.project.glob("data/answers/*"))
    project = Project(Path(binary).absolute(), arguments.project.absolute(), cache_with_model() if has_answers else None)
    if not (project.root / "data").is_dir():
        raise JobError(f"there is no data/ folder in {project.root}")
    groups = find_row_groups(project, "logs", "student_id")
    rows = max(1, sum(group.rows for group in groups))
    answers = find_row_groups(project, "answers", "question_id") if is_all_parquet(project, "answers") else []
    answer_partitions = max(1, math.ceil(sum(group.rows for group in answers) / arguments.partition_answers))
    if answer_partitions > 1:
        groups += answers

    draft = Path(tempfile.mkdtemp(prefix=f".{output.name}-", dir=output.parent))
    try:
        (draft / UNFINISHED).mkdir()
        if arguments.models:
            shutil.copyfile(arguments.models, draft / MODELS)
        plan = Plan(
            project,
            draft,
            log_partitions=math.ceil(rows / arguments.partition_rows),
            answer_partitions=answer_partitions,
            training_share=0 if arguments.models else arguments.training_rows / rows,
        )
        rejected = run_on_spark(plan, groups, trains=not arguments.models)
        shutil.rmtree(draft / UNFINISHED)
        draft.rename(output)
    finally:
        shutil.rmtree(draft, ignore_errors=True)
    print(f"Wrote {output}")
    if rejected:
        print(f"Set aside {rejected} row(s) or file(s); the table rejected_rows says why.", file=sys.stderr)
    return SET_ASIDE if rejected else 0


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("stopped"))  # so that the draft is removed
    try:
        sys.exit(run(parse_arguments()))
    except (JobError, OSError) as error:
        sys.exit(f"tracebook on Spark: {error}")
