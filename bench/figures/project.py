"""A Tracebook project, driven through the command as a user would."""

import json
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from figures.data import write_csv
from figures.process import Finished, execute


class Project:
    def __init__(self, binary: Path, root: Path, settings: Mapping[str, object]) -> None:
        self.binary, self.root, self.published = binary, root, root / "published" / "current"
        (root / "tracebook.yaml").write_text(json.dumps(settings))

    def folder(self, name: str) -> Path:
        path = self.root / "data" / name
        path.mkdir(parents=True, exist_ok=True)
        return path

    def copy(self, folder: str, *files: Path) -> Self:
        for file in files:
            shutil.copyfile(file, self.folder(folder) / file.name)
        return self

    def write(self, name: str, rows: Sequence[Mapping[str, object]]) -> Self:
        write_csv(self.root / "data" / name, rows)
        return self

    def call(self, *args: object, stdin: str = "") -> Finished:
        return execute(self.binary, "-C", self.root, *args, stdin=stdin)

    def run(self, *flags: str) -> Finished:
        return self.call("run", *flags)

    def query(self, name: str) -> list[dict[str, Any]]:
        """Run a query of queries.sql on the publication."""
        text = Path(__file__).with_name("queries.sql").read_text()
        sql = text.split(f"-- name: {name}\n")[1].split("-- name:")[0]
        rows: list[dict[str, Any]] = json.loads(self.call("query", "--format", "json", "--", sql).output)
        return rows

    def stages(self) -> dict[str, float]:
        return {row["stage"]: row["seconds"] for row in self.query("last_stages")}

    def remove(self) -> None:
        shutil.rmtree(self.root)


def gigabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.rglob("*") if file.is_file()) / 1e9
