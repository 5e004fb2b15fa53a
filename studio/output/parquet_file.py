"""Parquet."""

from collections.abc import Iterable
from itertools import islice
from pathlib import Path

import pyarrow
import pyarrow.parquet

from studio.model import Property
from studio.output.flat import Record, columns, flat_rows, naive_datetime

_GROUP_ROWS = 20_000
_TYPES = {"integer": "int64", "number": "float64", "money": "float64", "date": "timestamp[us]", "boolean": "bool"}


def write_parquet(records: Iterable[Record], bucket: Property, path: Path, raw: bool) -> None:
    heads, rows = columns(bucket, raw), flat_rows(records, bucket)
    schema = pyarrow.schema([(column.name, _TYPES.get(column.type, "string")) for column in heads])
    with pyarrow.parquet.ParquetWriter(path, schema) as writer:
        while group := list(islice(rows, _GROUP_ROWS)):
            arrays = [
                [value and naive_datetime(value) for value in values] if column.type == "date" else values
                for column, values in zip(heads, zip(*group, strict=True), strict=True)
            ]
            writer.write_table(pyarrow.table(arrays, schema=schema))
