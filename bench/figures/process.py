"""Runs a program and says what it cost."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

BENCH = Path(__file__).resolve().parents[1]
REPOSITORY = BENCH.parent


class BenchError(Exception):
    """A figure could not be measured."""


class Finished(NamedTuple):
    output: str
    seconds: float
    cpu_seconds: float
    gigabytes: float

    def costs(self) -> dict[str, float]:
        return {"s": self.seconds, "CPU s": self.cpu_seconds, "peak GB": self.gigabytes}


def execute(*command: object, folder: Path = REPOSITORY, stdin: str = "", env: Mapping[str, str] | None = None) -> Finished:
    words = [str(word) for word in command]
    with tempfile.NamedTemporaryFile("r") as report:
        done = subprocess.run(
            [sys.executable, "-IS", Path(__file__).with_name("measure.py"), report.name, *words],
            cwd=folder,
            input=stdin,
            env={**os.environ, **(env or {})},
            capture_output=True,
            text=True,
        )
        if done.returncode != 0:
            raise BenchError(f"{' '.join(words)} exited with {done.returncode}:\n{(done.stderr or done.stdout)[-1500:]}")
        return Finished(done.stdout, *map(float, report.read().split()))
