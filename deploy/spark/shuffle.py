"""Cuts Parquet files into pieces by student or question, and joins a partition's pieces again.

A partition gets its rows of each file under that file's name, with its types and in its order. So the
binary reads columns, corrections and ties there as it would in the whole file.
"""

import hashlib
import itertools
import json
import os
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
from numpy.typing import NDArray

from project import JobError, Project

BATCH_ROWS = 1 << 20

Rows = NDArray[np.int64]  # places in a file, from 0


@dataclass(frozen=True)
class RowGroup:
    path: str  # from the project folder
    key: str  # the column that it is cut by
    number: int
    first_row: int
    rows: int


@dataclass(frozen=True)
class Piece:
    path: str
    rows: Rows
    batch: pa.RecordBatch
    is_own: NDArray[np.bool_]  # by row; the others are copies, for the partition to learn from


def find_row_groups(project: Project, folder: str, meaning: str) -> list[RowGroup]:
    """List the row groups of an input folder, to be cut by the column with a meaning such as student_id."""
    groups = []
    keys: dict[tuple[str, ...], str] = {}
    for path in input_files(project.root, folder):
        if not is_parquet(path):
            raise JobError(f"{path} is not Parquet, so it can't be partitioned; convert it")
        try:
            file = pq.ParquetFile(project.root / path)
        except (OSError, pa.ArrowException) as error:
            raise JobError(f"{path} can't be read as Parquet: {error}") from error
        if file.metadata.num_rows == 0:
            continue
        names, first_row = tuple(file.schema_arrow.names), 0
        if names not in keys:
            keys[names] = ask_for_column(project, path, next(file.iter_batches(100)), meaning)
        for number in range(file.num_row_groups):
            rows = file.metadata.row_group(number).num_rows
            groups.append(RowGroup(path, keys[names], number, first_row, rows))
            first_row += rows
    return groups


def is_parquet(path: str) -> bool:
    return Path(path).suffix.lower() in (".parquet", ".pq")


def is_all_parquet(project: Project, folder: str) -> bool:
    return all(map(is_parquet, input_files(project.root, folder)))


def input_files(root: Path, folder: str) -> Iterator[str]:
    top = root / "data" / folder
    if not top.exists():
        return
    for parent, folders, names in os.walk(top, onerror=refuse, followlinks=True):
        folders[:] = [name for name in folders if not name.startswith(".") and name != "_temporary"]
        for file in (Path(parent, name) for name in names if not name.startswith(".")):
            if not is_marker(file):
                yield str(file.relative_to(root))


def refuse(error: OSError) -> None:
    raise JobError(str(error))


def is_marker(file: Path) -> bool:
    """Know what holds no rows: Spark's _SUCCESS and its kin, and the header that 'tracebook init' writes."""
    if file.name.startswith("_"):
        return not file.suffix
    return file.suffix == ".csv" and file.stat().st_size < 1000 and len(file.read_bytes().splitlines()) <= 1


def ask_for_column(project: Project, path: str, first_rows: pa.RecordBatch, meaning: str) -> str:
    """Have the binary say which column has a meaning, since it knows the synonyms and the settings."""
    with project.scratch([]) as probe:
        (probe.root / path).parent.mkdir(parents=True, exist_ok=True)
        pq.write_table(pa.table(first_rows), probe.root / path)
        files = json.loads(probe.tracebook("check", "--format", "json"))["files"]
        sources = [column["source"] for file in files for column in file["columns"] if column["meaning"] == meaning]
        for name in first_rows.schema.names:
            if " ".join(name.split()) in sources:
                return str(name)
        description = probe.tracebook("check")
    raise JobError(f"{path} has no column of its own for {meaning}. Tracebook reads it so:\n{description}")


def lot_of(key: object) -> int:
    """Hash an id to 63 bits. Only its letters and digits count, so all spellings of one id stay together."""
    if isinstance(key, bytes):
        key = key.decode(errors="replace")
    if isinstance(key, float | Decimal) and key % 1 == 0:
        key = int(key)
    plain = "".join(filter(str.isalnum, unicodedata.normalize("NFC", str(key))))
    return int.from_bytes(hashlib.blake2b(plain.encode(), digest_size=8).digest(), "big") >> 1


def cut(
    root: Path, group: RowGroup, partitions: int, sample: float = 0, shared: Iterable[str] = ()
) -> Iterator[tuple[int | None, Piece]]:
    """Yield a row group's pieces by partition and, under None, the rows of a share of the keys once more.

    The rows of the shared keys go to every partition.
    """
    shared_lots = np.array([lot_of(key) for key in shared], dtype=np.int64)
    first_row = group.first_row
    for batch in pq.ParquetFile(root / group.path).iter_batches(BATCH_ROWS, row_groups=[group.number]):
        keys = batch.column(group.key)
        if pa.types.is_dictionary(keys.type):
            keys = keys.dictionary_decode()
        distinct = pc.unique(keys)
        lots = np.array([lot_of(key) for key in distinct.to_pylist()])[pc.index_in(keys, distinct).to_numpy()]
        homes = lots % partitions
        order = np.argsort(homes, kind="stable")
        shares = np.split(order, np.searchsorted(homes[order], range(1, partitions)))
        if len(copied := np.flatnonzero(np.isin(lots, shared_lots))):
            shares = [np.union1d(rows, copied) for rows in shares]
        for partition, rows in [*enumerate(shares), (None, np.flatnonzero(lots < sample * 2.0**63))]:
            if len(rows):
                yield partition, Piece(group.path, first_row + rows, batch.take(rows), homes[rows] == partition)
        first_row += batch.num_rows


def join(root: Path, pieces: Iterable[Piece]) -> dict[str, Rows]:
    """Write sorted pieces as files. Return each file's rows' places in the original, or -1 for a copy."""
    origins = {}
    for path, of_file in itertools.groupby(pieces, lambda piece: piece.path):
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        first, rows = next(of_file), []
        with pq.ParquetWriter(root / path, first.batch.schema) as writer:
            for piece in itertools.chain([first], of_file):
                writer.write_batch(piece.batch)
                rows.append(np.where(piece.is_own, piece.rows, -1))
        origins[path] = np.concatenate(rows)
    return origins


def of_partition(table: pa.Table, partition: int, partitions: int) -> pa.Table:
    """Keep the rows of the students whose logs go to a partition."""
    students = table["student_id"].to_pylist()
    return table.filter(pa.array([lot_of(student) % partitions == partition for student in students], pa.bool_()))
