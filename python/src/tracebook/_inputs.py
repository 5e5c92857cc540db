"""Writes a call's inputs as a project's files, and words the program's messages about them in the caller's terms."""

import json
import os
import re
import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from tracebook._errors import Rejection, UsageError
from tracebook._frames import labels, to_arrow

# No file of the project's owner is likely to have this name, so none is overwritten.
STEM = "from-python"
SETTINGS_HEADER = "# Written from Python. Remove this line to keep the file from being replaced.\n"
# How rejected_rows says that a row is from an earlier version of its file.
EARLIER_VERSION = "has since been replaced or removed"


class Inputs:
    """The inputs of one call, by argument. Nothing is written until all have been converted."""

    def __init__(self, given: Mapping[str, Any], *, is_kept: bool) -> None:
        self.is_kept = is_kept  # whether the project outlasts the call
        self.names: dict[str, str] = {}  # by path
        self.frames: dict[str, Any] = {}  # by path
        self._rows: dict[str, Any] = {}  # by path: the frames and lists whose file has a line for each row
        self._contents: dict[str, pa.Table | bytes] = {}
        for name, value in given.items():
            if value is not None:
                suffix, content = _convert(name, value)
                path = f"data/{'logs' if name == 'attempts' else name}/{STEM}{suffix}"
                self.names[path], self._contents[path] = name, content
                if isinstance(content, pa.Table):
                    self.frames[path] = value
                if isinstance(content, pa.Table) or (name == "script" and isinstance(value, list | tuple)):
                    self._rows[path] = value

    def write(self, folder: Path) -> None:
        while self._contents:  # the copies are let go, as the run needs the memory
            path, content = self._contents.popitem()
            file = folder / path
            write_whole(file, content)
            for other_format in set(file.parent.glob(f"{STEM}.*")) - {file}:
                other_format.unlink()

    def reword(self, message: str) -> str:
        if EARLIER_VERSION in message:
            return message
        for path, name in self.names.items():
            if self.is_kept:  # the row to compare with may be in an earlier version of the file
                message = reword(message, f"compare {path}", f"compare these or earlier {name}", has_rows=path in self._rows)
            message = reword(message, path, name, has_rows=path in self._rows)
        return message

    def rejections(self, rejected_rows: pa.Table) -> list[Rejection]:
        rows = list(zip(*(rejected_rows[column].to_pylist() for column in ("path", "line", "reason")), strict=True))
        label_of: dict[tuple[str, int], Any] = {}
        for path, frame in self._rows.items():
            lines = [line for at, line, reason in rows if at == path and line and EARLIER_VERSION not in reason]
            label_of.update(zip(((path, line) for line in lines), labels(frame, [line - 1 for line in lines]), strict=True))
        rejections = []
        for path, line, reason in rows:
            is_current = EARLIER_VERSION not in reason
            if is_current and (path, line) in label_of:
                rejections.append(Rejection(self.names[path], line - 1, label_of[path, line], self.reword(reason)))
            else:
                source = self.names.get(path, path) if is_current else path
                rejections.append(Rejection(source, None, None, (f"line {line}: " if line else "") + self.reword(reason)))
        return rejections


def reword(message: str, path: str, name: str, *, has_rows: bool) -> str:
    """Turns "data/logs/from-python.parquet, line 3" into "attempts, row 2"."""
    if has_rows:
        message = re.sub(rf"(?<={re.escape(path)}, )line (\d+)", lambda line: f"row {int(line[1]) - 1}", message)
    return message.replace(path, name)


def write_settings(folder: Path, settings: Mapping[str, Any]) -> None:
    file = folder / "tracebook.yaml"
    if file.exists() and not file.read_bytes().startswith(SETTINGS_HEADER.encode()):
        raise UsageError(f"{file} was not written from Python, and is left as it is; edit it, and pass no settings")
    write_whole(file, SETTINGS_HEADER.encode() + _yaml(settings, indent=2))


def write_whole(file: Path, content: pa.Table | bytes) -> None:
    """Writes under a hidden name first, so that no run reads half a file. Only the owner can read it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    descriptor, draft = tempfile.mkstemp(prefix=".", dir=file.parent)
    try:
        with open(descriptor, "wb") as out:
            if isinstance(content, bytes):
                out.write(content)
            else:  # the program unpacks a row group at a time, within its memory limit
                pq.write_table(
                    content, out, row_group_size=max(1, min(100_000, 2**25 * len(content) // (content.nbytes + 1)))
                )
        os.replace(draft, file)
    finally:
        Path(draft).unlink(missing_ok=True)


def _convert(name: str, value: Any) -> tuple[str, pa.Table | bytes]:
    if name == "corpus":
        is_texts = isinstance(value, Iterable) and not isinstance(value, str | Mapping) and not hasattr(value, "columns")
        texts = list(value) if is_texts else []
        if not is_texts or not all(isinstance(text, str) for text in texts):
            raise TypeError("corpus must be a list or a column of texts, with none missing")
        return ".txt", "".join(f"{text}\n\n" for text in texts).encode()
    if name == "script" and isinstance(value, str | os.PathLike):
        file = Path(value)
        return "".join(file.suffixes[-2:]) if file.suffix == ".gz" else file.suffix, file.read_bytes()
    if name == "script" and isinstance(value, list | tuple):
        return ".yaml", b"".join(b"- " + _yaml(question) for question in value)
    return ".parquet", to_arrow(name, value)


def _yaml(value: object, indent: int | None = None) -> bytes:
    """JSON is also YAML."""
    return json.dumps(value, indent=indent, ensure_ascii=False, allow_nan=False, default=_plain).encode() + b"\n"


def _plain(value: Any) -> object:
    if isinstance(value, Mapping):
        return dict(value)
    return value.tolist() if hasattr(value, "tolist") else str(value)  # NumPy's numbers; paths and time zones
