"""What can go wrong, as exceptions and warnings."""

from __future__ import annotations

import warnings
from collections.abc import Hashable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from tracebook._results import Results


class Rejection(NamedTuple):
    """A row, or a whole input, that could not be used."""

    source: str
    """The argument, such as "attempts"; or a file's path, if the row is not from this call."""
    row: int | None
    """The row's position in the frame, from 0; None if the fault is in no row of a frame."""
    label: Hashable
    """The row's label in a pandas index; otherwise the same as `row`."""
    reason: str

    def __str__(self) -> str:
        row = "" if self.row is None else f", row {self.row}"
        label = "" if self.label is None or str(self.label) == str(self.row) else f" (index {self.label!r})"
        return f"{self.source}{row}{label}: {self.reason}"


class TracebookError(Exception):
    """The program failed."""


class UsageError(TracebookError, ValueError):
    """A setting or a command's argument is wrong."""


class LockedError(TracebookError):
    """Another run is using the project."""


class ProblemError(TracebookError):
    """The tables were made, but some input was rejected or cannot be trusted."""

    results: Results[Any]
    """The tables, without the rejected rows. `results.rejections` lists those."""


class TracebookWarning(UserWarning):
    """The results leave out some of the input."""


# By default Python shows a warning once for each line of code, which would hide it from a loop's later runs.
warnings.filterwarnings("always", category=TracebookWarning, append=True)
