"""A scratch Tracebook project, and the binary run on it."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SETTINGS = "tracebook.yaml"
SET_ASIDE = 3  # the exit code of a run that published, but rejected some input


class JobError(Exception):
    """A failure whose message is all that the user needs."""


@dataclass(frozen=True)
class Project:
    binary: Path
    root: Path

    @contextmanager
    def scratch(self, folders: Iterable[str]) -> Iterator["Project"]:
        """Make a project with this one's settings, and links to some of its input folders."""
        # Spark clears its local folders even after an executor is killed.
        parent = os.environ.get("SPARK_LOCAL_DIRS", "").split(",")[0] or None
        with tempfile.TemporaryDirectory(prefix="tracebook-", dir=parent) as made:
            root = Path(made)
            (root / "data").mkdir()
            for name in [SETTINGS, *(f"data/{folder}" for folder in folders)]:
                if (self.root / name).exists():
                    (root / name).symlink_to(self.root / name)
            yield Project(self.binary, root)

    def tracebook(self, *args: str | Path) -> str:
        """Run a command, and return its output."""
        done = subprocess.run([self.binary, "-C", self.root, *args], capture_output=True, text=True, check=False)
        if done.returncode not in (0, SET_ASIDE):
            raise JobError(f"tracebook {args[0]} exited with code {done.returncode}:\n{done.stderr}")
        return done.stdout

    def published(self, table: str) -> Path:
        return self.root / "published/current/parquet" / f"{table}.parquet"
