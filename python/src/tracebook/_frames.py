"""Frames to Arrow and back. Values are passed on as they are: the program decides what they mean."""

from __future__ import annotations

import contextlib
import sys
from collections import Counter
from collections.abc import Hashable, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeVar

import pyarrow as pa
import pyarrow.compute as pc

if TYPE_CHECKING:
    import pandas
    import polars


class AnyFrame(Protocol):
    """A pandas or Polars DataFrame, or a PyArrow Table. A protocol, so that neither library need be installed."""

    @property
    def shape(self) -> tuple[int, int]: ...


Frame = TypeVar("Frame", bound=AnyFrame)
Library = Literal["pandas", "polars", "pyarrow"]

FRAME_TYPES: dict[Library, str] = {"pandas": "DataFrame", "polars": "DataFrame", "pyarrow": "Table"}
TICKS_A_SECOND = {"s": 1.0, "ms": 1e3, "us": 1e6, "ns": 1e9}


def library_of(name: str, kind: type) -> Library:
    for library, frame_type in FRAME_TYPES.items():
        if library in sys.modules and issubclass(kind, getattr(sys.modules[library], frame_type)):
            return library
    advice = "; call its collect() first" if hasattr(kind, "collect") else ""
    raise TypeError(f"{name} is a {kind.__name__}; expected a pandas or Polars DataFrame, or a PyArrow Table{advice}")


def to_arrow(name: str, frame: Any) -> pa.Table:
    library = library_of(name, type(frame))
    table = _from_pandas(frame) if library == "pandas" else _from_polars(frame) if library == "polars" else frame
    if not table.column_names:
        raise ValueError(f"{name} has no columns")
    if repeated := [column for column, count in Counter(table.column_names).items() if count > 1]:
        raise ValueError(f"{name} has more than one column named {repeated[0]!r}")
    return pa.table([_in_seconds(column) for column in table.columns], names=table.column_names)


def from_arrow(table: pa.Table, library: Library) -> Any:
    if library == "pyarrow":
        return table
    if library == "polars":
        import polars

        return polars.from_arrow(table)
    import pandas

    frame = table.to_pandas(date_as_object=False)
    # Left to itself, pandas makes floats of integers, and objects of booleans, once one is missing.
    nullable = {pa.int32(): pandas.Int32Dtype(), pa.int64(): pandas.Int64Dtype(), pa.bool_(): pandas.BooleanDtype()}
    for name, column in zip(table.column_names, table.columns, strict=True):
        if column.null_count and column.type in nullable:
            frame[name] = column.to_pandas(types_mapper=nullable.get)
    return frame


def labels(frame: Any, rows: list[int]) -> Sequence[Hashable]:
    """What the owner of a frame or a list calls the rows at these positions."""
    return frame.index[rows].tolist() if hasattr(frame, "iloc") else rows


def _from_pandas(frame: pandas.DataFrame) -> pa.Table:
    # A named index holds data, as after set_index("student_id"). An unnamed one only labels the rows.
    index = [
        (name, frame.index.get_level_values(level).to_series())
        for level, name in enumerate(frame.index.names)
        if name is not None and name not in frame.columns
    ]
    columns = [*frame.items(), *index]
    return pa.table([_from_series(column) for _, column in columns], names=[str(name) for name, _ in columns])


def _from_series(column: pandas.Series[Any]) -> pa.Array:
    import pandas

    if isinstance(column.dtype, pandas.CategoricalDtype):
        codes = column.cat.codes.to_numpy()
        return _from_series(column.cat.categories.to_series()).take(pa.array(codes, mask=codes < 0))
    if column.dtype.kind != "O" or pandas.api.types.infer_dtype(column) == "string":
        with contextlib.suppress(pa.ArrowException, TypeError):
            return pa.array(column, from_pandas=True)
    # Arrow refuses mixed objects, or guesses: among dates, a time loses its clock.
    return _as_text([None if is_missing else value for value, is_missing in zip(column, column.isna(), strict=True)])


def _from_polars(frame: polars.DataFrame) -> pa.Table:
    import polars

    # Arrow has neither type, and would be given the objects' addresses.
    return frame.with_columns(
        polars.Series(column.name, _as_text(column.to_list()))
        for column in frame
        if str(column.dtype) in ("Object", "Int128", "UInt128")
    ).to_arrow()


def _as_text(values: list[Any]) -> pa.Array:
    """A column of texts or, if any value is a list, as of concepts, a column of lists of texts."""
    if not any(map(_is_list, values)):
        return pa.array(map(_text, values), pa.large_string())
    lists = [map(_text, value if _is_list(value) else [value]) for value in values]
    return pa.array([[text for text in texts if text] for texts in lists], pa.list_(pa.large_string()))


def _is_list(value: Any) -> bool:
    return isinstance(value, list | tuple | set | frozenset) or (hasattr(value, "ndim") and value.ndim > 0)


def _text(value: Any) -> str | None:
    """The value as a CSV file would hold it."""
    if value is None or (isinstance(value, float) and value != value):
        return None
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


def _in_seconds(column: pa.ChunkedArray) -> pa.ChunkedArray:
    """Parquet keeps a duration as bare ticks, and a large count of those would be read as a date."""
    if not pa.types.is_duration(column.type):
        return column
    return pc.divide(column.cast(pa.int64()).cast(pa.float64(), safe=False), TICKS_A_SECOND[column.type.unit])
