"""The tables of one publication."""

from pathlib import Path
from typing import Generic

import pyarrow as pa
import pyarrow.parquet as pq

from tracebook._errors import Rejection, TracebookError
from tracebook._frames import Frame, Library, from_arrow
from tracebook._inputs import Inputs


class Results(Generic[Frame]):
    """Every published table, as `results.mastery` or `results["mastery"]`. A table becomes a frame on first use."""

    mastery: Frame
    """One row per student and concept: what they know, and how sure that is."""
    predictions: Frame
    """One row per attempt: what the model expected, from the student's earlier attempts alone."""
    forecasts: Frame
    """One row per student and coming test: the result to expect."""
    grades: Frame
    """One row per written answer: its score, and the measures behind it."""

    def __init__(self, publication: Path, library: Library, inputs: Inputs) -> None:
        files = sorted(publication.glob("parquet/*.parquet"))
        self._parquet = {file.stem: file if inputs.is_kept else file.read_bytes() for file in files}
        self._library = library
        self._frames: dict[str, Frame] = {}
        health = self._arrow("run_health").to_pylist()
        self.tables: list[str] = list(self._parquet)
        """The tables' names."""
        self.problems: list[str] = [
            inputs.reword(check["message"])
            for check in health
            if check["status"] == "problem" and check["check_name"] != "overall"
        ]
        """Each reason not to trust the tables."""
        self.rejections: list[Rejection] = inputs.rejections(self._arrow("rejected_rows"))
        """The rows that could not be used."""

    def __getitem__(self, table: str) -> Frame:
        if table not in self._frames:
            self._frames[table] = from_arrow(self._arrow(table), self._library)
        return self._frames[table]

    def __getattr__(self, table: str) -> Frame:
        if table not in vars(self).get("_parquet", ()):  # pickle asks before there are any
            raise AttributeError(f"there is no table {table!r}; see results.tables", name=table, obj=self)
        return self[table]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self.tables]

    def __repr__(self) -> str:
        return f"<Results: {len(self.tables)} {self._library} tables, {len(self.rejections)} rejection(s)>"

    def _arrow(self, table: str) -> pa.Table:
        if table not in self._parquet:
            raise KeyError(f"there is no table {table!r}; see results.tables")
        source = self._parquet[table]
        try:
            with pq.ParquetFile(pa.BufferReader(source) if isinstance(source, bytes) else source) as file:
                return file.read()
        except FileNotFoundError:
            raise TracebookError("a later run has removed this publication; call Project.read for the current one") from None
