"""Rows as the bytes of a CSV or Parquet file, a batch at a time."""

import codecs
import csv
import io
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import islice
from typing import Any, Final

from civlog.cli.commands.dataset.rows import Columns, Row, Sort
from civlog.cli.output.errors import safe
from civlog.domain.errors import InvalidInput
from civlog.replay.formats.csv_escape import as_text

BATCH: Final = 5000


def _batches(rows: Iterable[Row]) -> Iterator[list[Row]]:
    rest = iter(rows)
    while batch := list(islice(rest, BATCH)):
        yield batch


def _cell(value: Any, sort: Sort) -> object:
    if value is None or sort == "number":
        return value
    if sort == "flag":
        return int(value)
    if sort == "time":
        return value.isoformat(timespec="milliseconds")
    if sort == "json":
        # The same JSON, with nowhere for a spreadsheet that parts cells by semicolons to cut.
        return value.replace(";", r"\u003b")
    return as_text(safe(value)) if sort == "text" else safe(value)


def _lines(rows: Iterable[Iterable[object]]) -> bytes:
    text = io.StringIO()
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    return text.getvalue().encode()


def as_csv(columns: Columns, rows: Iterable[Row]) -> Iterator[bytes]:
    """With a byte order mark, without which Excel garbles accents."""
    yield codecs.BOM_UTF8 + _lines([columns])
    for batch in _batches(rows):
        yield _lines([_cell(row[name], sort) for name, sort in columns.items()] for row in batch)


class _Spool(io.RawIOBase):
    """Hands on what Parquet's writer gives it, and keeps only the count that the footer needs."""

    def __init__(self) -> None:
        self._parts: list[bytes] = []
        self._size = 0

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        self._parts.append(part := bytes(data))
        self._size += len(part)
        return len(part)

    def tell(self) -> int:
        return self._size

    def drained(self) -> bytes:
        parts, self._parts = self._parts, []
        return b"".join(parts)


def check_parquet() -> None:
    if not find_spec("pyarrow"):
        raise InvalidInput("Parquet needs pyarrow: pip install 'civlog[parquet]', or write a .csv")


def as_parquet(columns: Columns, rows: Iterable[Row]) -> Iterator[bytes]:
    import pyarrow as pa
    from pyarrow import parquet

    types = {"number": pa.int64(), "flag": pa.bool_(), "time": pa.timestamp("ms", "UTC")}
    schema = pa.schema([(name, types.get(sort, pa.string())) for name, sort in columns.items()])
    spool = _Spool()
    with parquet.ParquetWriter(spool, schema, compression="zstd") as writer:
        for batch in _batches(rows):
            writer.write_table(pa.Table.from_pylist(batch, schema))
            yield spool.drained()
    yield spool.drained()
