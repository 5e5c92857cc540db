"""What ingest costs, against DuckDB's unchecked load of the same file."""

from pathlib import Path

from figures.bench import Bench, Rows
from figures.data import write_csv


def against_bare_load(bench: Bench) -> Rows:
    """CPU time to ingest a million attempts, best of three, against DuckDB's bare load (performance.md)."""
    rows, repeats = bench.size(1_000_000, 5000), bench.size(3, 1)

    def cpu_seconds(file: Path) -> float:
        return min(bench.project().copy("logs", file).run("--only", "ingest").cpu_seconds for _ in range(repeats))

    # Starting the program and making its store are left out, as is starting Python for DuckDB.
    start = cpu_seconds(write_csv(bench.scratch / "one.csv", [{"student_id": "s", "concept_id": "c", "correct": 1}]))
    bare = bench.peer("bare_load", bench.scratch, rows, repeats)
    for name in ("timed.csv", "timed.parquet", "timed.xlsx", "positions.csv"):
        # DuckDB reads xlsx only through an extension that it must download.
        baseline, ours = name.replace(".xlsx", ".csv"), cpu_seconds(bench.scratch / name) - start
        yield {
            "file": name,
            "rows": rows,
            "CPU s": ours,
            "DuckDB's file": baseline,
            "DuckDB's CPU s": bare[baseline],
            "share of its speed": bare[baseline] / ours,
        }
