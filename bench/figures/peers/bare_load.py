"""Writes logs in each format, and times DuckDB's unchecked load of each into a new database, in CPU seconds.

Usage: python -m figures.peers.bare_load FOLDER ROWS REPEATS
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import duckdb
import openpyxl

from figures.bench import THREADS


def write_logs(folder: Path, rows: int) -> None:
    with duckdb.connect() as db:
        db.execute(f"set variable rows = {rows}")
        db.execute(Path(__file__).with_suffix(".sql").read_text())
        db.table("positions").write_csv(str(folder / "positions.csv"))
        timed = db.table("timed")
        timed.write_csv(str(folder / "timed.csv"))
        timed.write_parquet(str(folder / "timed.parquet"))
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in [timed.columns, *timed.fetchall()]:
            sheet.append(row)
        book.save(folder / "timed.xlsx")


def load(file: Path) -> float:
    with (
        tempfile.TemporaryDirectory() as folder,
        duckdb.connect(Path(folder, "bare.duckdb"), config={"threads": THREADS}) as db,
    ):
        start = time.process_time()
        (db.read_csv(str(file)) if file.suffix == ".csv" else db.read_parquet(str(file))).create("bare")
        db.checkpoint()
        return time.process_time() - start


def main(folder: Path, rows: int, repeats: int) -> None:
    write_logs(folder, rows)
    names = ("timed.csv", "timed.parquet", "positions.csv")
    print(json.dumps({name: min(load(folder / name) for _ in range(repeats)) for name in names}))


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]), int(sys.argv[3]))
