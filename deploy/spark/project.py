"""A scratch Tracebook project, and the binary run on it."""

import os
import subprocess
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

SETTINGS = "tracebook.yaml"
FETCHED = "tracebook/*/encoder"  # in a cache
SET_ASIDE = 3  # the exit code of a run that published, but rejected some input


class JobError(Exception):
    """A failure whose message is all that the user needs."""


def cache_with_model() -> Path | None:
    """Give this user's cache, if `tracebook models fetch` has put a language model there."""
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache if any(cache.glob(FETCHED)) else None


@dataclass(frozen=True)
class Project:
    binary: Path
    root: Path
    cache: Path | None = None  # the driver's, if it holds a language model; every task must grade with the same

    @contextmanager
    def scratch(self, folders: Iterable[str]) -> Iterator["Project"]:
        """Make a project with this one's settings, and links to some of its input folders."""
        # Spark clears its local folders even after an executor is killed.
        parent = os.environ.get("SPARK_LOCAL_DIRS", "").split(",")[0] or None
        with tempfile.TemporaryDirectory(prefix="tracebook-", dir=parent) as made:
            root = Path(made)
            (root / "data").mkdir()
            models = (encoder.parent.name for encoder in self.root.glob("*/encoder"))
            for name in [SETTINGS, *models, *(f"data/{folder}" for folder in folders)]:
                if (self.root / name).exists():
                    (root / name).symlink_to(self.root / name)
            yield Project(self.binary, root, self.cache)

    def tracebook(self, *args: str | Path) -> str:
        """Run a command, and return its output."""
        if self.cache and not any(self.cache.glob(FETCHED)):
            raise JobError(
                f"an executor cannot see the language model in {self.cache}; set XDG_CACHE_HOME to a shared folder"
            )
        command = [self.binary, "-C", self.root, *args]
        environment = os.environ | {"XDG_CACHE_HOME": str(self.cache or self.root / "no-cache")}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
        if done.returncode not in (0, SET_ASIDE):
            raise JobError(f"tracebook {args[0]} exited with code {done.returncode}:\n{done.stderr}")
        return done.stdout

    def published(self, table: str) -> Path:
        return self.root / "published/current/parquet" / f"{table}.parquet"
