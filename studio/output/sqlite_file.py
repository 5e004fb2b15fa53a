"""An SQLite file as the place of a result's table."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from studio.errors import StudioError
from studio.files import PathLike, check_regular_file, naming_write_errors
from studio.limits import DATABASE_LOCK_SECONDS
from studio.output.flat import Column
from studio.output.sink import partial_path
from studio.output.sqlite_table import SqliteTable


class SqliteFile:
    """A `Database`."""

    def __init__(self, path: PathLike, table: str) -> None:
        self._path, self._table = Path(path), table
        self.name = str(path)
        with naming_write_errors(path):
            check_regular_file(path)
            self.folder: Path | None = self._path.resolve().parent
            if self.exists():  # Refuse a file of another kind before the run, not after it.
                with self._connected() as database:
                    database.execute("PRAGMA schema_version")

    def exists(self) -> bool:
        return self._path.exists()

    def partial(self) -> "SqliteFile":
        partial = partial_path(self._path)
        with naming_write_errors(partial):
            check_regular_file(partial)
            partial.touch(self._path.stat().st_mode)  # As private as the result.
        return SqliteFile(partial, self._table)

    @contextmanager
    def transaction(self, columns: Sequence[Column], with_ids: bool) -> Iterator[SqliteTable]:
        with self._connected() as database:
            database.execute("BEGIN IMMEDIATE")
            yield SqliteTable(database, self._table, columns)
            database.execute("COMMIT")

    @contextmanager
    def _connected(self) -> Iterator[sqlite3.Connection]:
        """Open the database. What the block has not committed is rolled back."""
        try:
            with closing(sqlite3.connect(self._path, DATABASE_LOCK_SECONDS, isolation_level=None)) as database:
                yield database
        except (sqlite3.Error, OverflowError) as error:
            raise StudioError(f"{self._path}: cannot be written as SQLite: {error}") from None
