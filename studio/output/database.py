"""A table in an SQLite file."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from pathlib import Path

from studio.errors import StudioError
from studio.model import Property
from studio.output.flat import Record, columns, flat_rows

_TYPES = {"integer": "INTEGER", "number": "REAL", "money": "REAL"}


def copy_database(existing: Path, draft: Path) -> None:
    """The file's other tables are the user's, and stay."""
    try:
        with closing(sqlite3.connect(existing)) as source, closing(sqlite3.connect(draft)) as target:
            source.backup(target)
    except sqlite3.Error as error:
        raise StudioError(f"{existing}: cannot be opened as SQLite: {error}") from None


def write_sqlite(records: Iterable[Record], bucket: Property, path: Path, raw: bool) -> None:
    """Replace the table that is named after the bucket. Valid names hold no quotes."""
    heads, table = columns(bucket, raw), f'"{bucket.file_name}"'
    declared = ", ".join(f'"{column.name}" {_TYPES.get(column.type, "TEXT")}' for column in heads)
    try:
        with closing(sqlite3.connect(path)) as database, database:
            database.execute(f"DROP TABLE IF EXISTS {table}")
            database.execute(f"CREATE TABLE {table} ({declared})")
            marks = ", ".join("?" * len(heads))
            database.executemany(f"INSERT INTO {table} VALUES ({marks})", flat_rows(records, bucket))
    except sqlite3.Error as error:
        raise StudioError(f"the SQLite table {table} cannot be written: {error}") from None
