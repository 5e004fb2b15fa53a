"""A result in an SQLite file, which other runs and programs may be using at the same time."""

import pickle
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from studio.errors import StudioError
from studio.files import PathLike, check_regular_file, naming_write_errors
from studio.limits import SQLITE_LOCK_SECONDS
from studio.model import Property
from studio.output.flat import Counted, Record, columns, flat_rows
from studio.output.sink import Mode, partial_path
from studio.output.sqlite_table import Table

_BATCH_ROWS = 2_000


class SqliteSink:
    """A `Sink` for the table that is named after the bucket.

    Rows wait in a nameless file, so the database is locked only for the one transaction at the end, and a killed
    run leaves nothing behind.
    """

    def __init__(self, path: PathLike, bucket: Property, *, raw: bool, mode: Mode) -> None:
        self._path, self._bucket, self._mode = Path(path), bucket, mode
        self._columns = columns(bucket, raw)
        self._batches = 0
        with naming_write_errors(path):
            check_regular_file(path)
            if self.exists():  # Refuse a file of another kind before the run, not after it.
                with _connected(self._path) as database:
                    database.execute("PRAGMA schema_version")
            self._staged = TemporaryFile(dir=self._path.resolve().parent)  # noqa: SIM115 (see close)

    def stage(self, items: Iterable[Record]) -> int:
        records = Counted(items)
        rows = flat_rows(records, self._bucket)
        with naming_write_errors(self._path):
            while batch := list(islice(rows, _BATCH_ROWS)):
                pickle.dump(batch, self._staged)
                self._batches += 1
            self._staged.flush()
        return records.count

    def exists(self) -> bool:
        return self._path.exists()

    def commit(self) -> str:
        self._apply(self._path, self._mode)
        return str(self._path)

    def commit_partial(self) -> str:
        partial = partial_path(self._path)
        with naming_write_errors(partial):
            check_regular_file(partial)
            partial.touch(self._path.stat().st_mode)  # As private as the result.
        self._apply(partial, Mode.REPLACE)
        return str(partial)

    def close(self) -> None:
        with naming_write_errors(self._path):
            self._staged.close()

    def _apply(self, path: Path, mode: Mode) -> None:
        with _connected(path) as database:
            database.execute("BEGIN IMMEDIATE")
            table = Table(database, self._bucket.file_name, self._columns)
            if mode is Mode.REPLACE:
                table.reset()
            else:
                table.extend()
            insert = table.insert_missing if mode is Mode.APPEND_MISSING else table.insert
            insert(self._rows())
            database.execute("COMMIT")

    def _rows(self) -> Iterator[list[Any]]:
        self._staged.seek(0)
        for _ in range(self._batches):
            yield from pickle.load(self._staged)


@contextmanager
def _connected(path: Path) -> Iterator[sqlite3.Connection]:
    """Open the database. What the block has not committed is rolled back."""
    try:
        with closing(sqlite3.connect(path, SQLITE_LOCK_SECONDS, isolation_level=None)) as database:
            yield database
    except (sqlite3.Error, OverflowError) as error:
        raise StudioError(f"{path}: cannot be written as SQLite: {error}") from None
