"""What large projects cost."""

from figures.bench import Bench, Rows
from figures.data import Record, count_attempts, read_csv
from figures.process import BenchError
from figures.project import gigabytes

# Flags of bench/simulate.
SHAPES: dict[str, dict[str, int]] = {
    "30 students with 100 attempts each": {"students": 30},
    "a million students with five attempts each": {"students": 1_000_000, "attempts": 5},
    "50,000 concepts, 800,000 attempts": {"students": 8000, "concepts": 50_000},
    "5,000 files, 500,000 attempts": {"students": 5000, "files": 5000},
    "200,000 answers to 5 questions": {"students": 0, "answers": 200_000, "questions": 5},
    "200,000 answers to 2,000 questions": {"students": 0, "answers": 200_000, "questions": 2000},
    "a corpus of 100 MB": {"students": 0, "answers": 100, "questions": 5, "corpus-mb": 100},
    "50,000 students with five million attempts": {"students": 50_000},
}
QUICK_LIMITS = {"students": 30, "concepts": 100, "files": 5, "answers": 100, "questions": 5, "corpus-mb": 0.05}


def shapes(bench: Bench) -> Rows:
    """First runs on simulated projects of awkward shapes, with memory_limit 2GB (performance.md)."""
    for story, shape in SHAPES.items():
        tiny = {flag: min(value, QUICK_LIMITS.get(flag, value)) for flag, value in shape.items()}
        project = bench.simulated(tiny if bench.is_quick else shape, memory_limit="2GB")
        costs, pages = project.run().costs(), project.published / "classes"
        yield {"project": story, **costs, "class pages": len(list(pages.glob("*"))), "their MB": 1000 * gigabytes(pages)}
        project.remove()


def hundred_million(bench: Bench) -> Rows:
    """A first run on a hundred million attempts, with memory_limit 4GB; it needs 25 GB of disk (performance.md)."""
    shape = bench.size({"students": 1_000_000, "files": 100}, {"students": 50, "files": 2})
    project = bench.simulated(shape, memory_limit="4GB")
    yield project.run().costs() | project.query("attempts")[0]
    yield project.stages()
    folders = {"CSV GB": project.folder("logs"), "store GB": project.root / ".tracebook", "published GB": project.published}
    yield {name: gigabytes(folder) for name, folder in folders.items()}


def renamed(log: list[Record], prefix: str) -> list[Record]:
    return [row | {"student_id": f"{prefix}-{row['student_id']}"} for row in log]


def next_night(bench: Bench) -> Rows:
    """Nights of 20,000 rows after a first of 9 million attempts, with one epoch and memory_limit 2GB (performance.md)."""
    log, copies = read_csv(bench.data.log("assist2009-items", "train")), bench.size(40, 2)
    project, tonight = bench.project(memory_limit="2GB", tracing={"max_epochs": 1}), log[: bench.size(20_000, 90)]
    for copy in range(copies):
        project.write(f"logs/copy-{copy}.csv", renamed(log, str(copy)))
    first = project.run()
    yield {"night": "the first", **first.costs(), "times as fast as the first": 1.0}
    # The same work again, by students who are already there, comes after all that they did before.
    last = max(int(row["position"]) for row in log)
    again = [row | {"position": str(last + int(row["position"]))} for row in tonight]
    nights = [
        ("new students, --no-train", renamed(tonight, "new"), ["--no-train"]),
        ("known students, --no-train", renamed(again, "0"), ["--no-train"]),
        ("known students, default run", renamed(again, "1"), []),
    ]
    for number, (story, rows, flags) in enumerate(nights):
        run = project.write(f"logs/night-{number}.csv", rows).run(*flags)
        yield {"night": story, **run.costs(), "times as fast as the first": first.seconds / run.seconds}
    expected = copies * count_attempts(log) + len(nights) * count_attempts(tonight)
    if (found := project.query("attempts")[0]["attempts"]) != expected:
        raise BenchError(f"{found} attempts were published, of {expected}")
