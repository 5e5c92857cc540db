"""What every group works with: the data, the binary, the peers and a scratch folder."""

import json
import os
import re
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from figures.data import Data
from figures.process import BENCH, BenchError, execute
from figures.project import Project

THREADS = 2

T = TypeVar("T")
Rows = Iterator[Mapping[str, object]]


@dataclass
class Bench:
    data: Data
    binary: Path
    scratch: Path
    is_quick: bool
    sets: Sequence[str]  # empty for all
    peer_cpu_seconds: float

    def size(self, full: T, quick: T) -> T:
        return quick if self.is_quick else full

    def chosen(self, *names: str) -> list[str]:
        """Give those of a group's data sets that were asked for. A quick run takes only the first, unless told."""
        return [name for name in names if name in self.sets] if self.sets else list(self.size(names, names[:1]))

    def project(self, **settings: object) -> Project:
        return Project(self.binary, Path(tempfile.mkdtemp(dir=self.scratch)), {"threads": THREADS, **settings})

    def simulated(self, shape: Mapping[str, float], **settings: object) -> Project:
        """Give a project that bench/simulate has filled. The shape holds its flags."""
        project = self.project(grading={"language_model": "none"}, **settings)
        execute("go", "run", "./bench/simulate", *(f"-{flag}={value}" for flag, value in shape.items()), project.root)
        return project

    def peer(self, name: str, *args: object, threads: int = THREADS, **env: str) -> dict[str, Any]:
        env |= {f"{library}_NUM_THREADS": str(threads) for library in ("OMP", "MKL", "OPENBLAS")}
        # Some hosts pin OpenBLAS to an older CPU's kernels, which would slow the peer.
        python = ["env", "-u", "OPENBLAS_CORETYPE", "-u", "OPENBLAS_L2_SIZE", sys.executable]
        output = execute(*python, "-m", f"figures.peers.{name}", *args, folder=BENCH, env=env).output
        figures: dict[str, Any] = json.loads(output.splitlines()[-1])
        return figures

    def go_benchmark(self, package: str, pattern: str, **env: str) -> dict[str, float]:
        """Give the results of the checkout's matching benchmarks, by unit."""
        flags = ["-run", "^$", "-bench", pattern, "-cpu", THREADS, "-benchtime", self.size("3s", "1x")]
        output = execute("go", "test", package, *flags, env=env).output
        results = {unit: float(value) for value, unit in re.findall(r"([\d.]+) (\w+/(?:s|op))\b", output)}
        if not results:
            raise BenchError(f"no benchmark of {package} ran as {pattern}:\n{output}")
        return results


def language_model() -> Path:
    """Give the folder in which Tracebook keeps the fetched model."""
    usual = Path.home() / ("Library/Caches" if sys.platform == "darwin" else ".cache")
    found = sorted(Path(os.environ.get("XDG_CACHE_HOME", usual)).glob("tracebook/*/entailment"))
    if not found:
        raise BenchError("this group needs the language model; run 'tracebook models fetch'")
    return found[-1].parent
