"""The frontier's connection to SQLite or PostgreSQL, which stays open for the whole run."""

import os
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

from studio.errors import StudioError
from studio.files import PathLike
from studio.sql import rows_of, take_turn

_VALUES = 900  # In one statement; the oldest SQLite takes 999.


class FrontierError(StudioError):
    """A run's state cannot be read or written."""


class Database:
    """Thread-safe. `place` is a postgresql:// address or a file; without it, a temporary database."""

    def __init__(self, place: PathLike = "") -> None:
        self._place = os.fspath(place)
        self.shared = self._place.startswith(("postgresql:", "postgresql+", "postgres:"))
        self._lock = threading.RLock()
        self._connection: Any = None
        self._errors: tuple[type[Exception], ...] = (sqlite3.Error,)

    def rows(self, statement: str, *values: object) -> list[Any]:
        """Run one statement, in which `?` stands for each value."""
        with self._lock:
            try:
                return rows_of(self._connected(), self.shared, statement, *values)
            except self._errors as error:
                raise FrontierError(f"the run's state cannot be kept: {error}") from error

    def with_rows(self, statement: str, rows: Sequence[Sequence[object]], *after: object) -> list[Any]:
        """Run a statement whose `{rows}` stands for a list of rows; one call for many costs far less than one each."""
        found = []
        step = _VALUES // len(rows[0]) if rows else 1
        for start in range(0, len(rows), step):
            some = rows[start : start + step]
            marks = ",".join([f"({','.join('?' * len(some[0]))})"] * len(some))
            found += self.rows(statement.format(rows=marks), *(value for row in some for value in row), *after)
        return found

    @contextmanager
    def transaction(self, name: str) -> Iterator[None]:
        """All or nothing. Transactions of one name take turns, in all processes."""
        with self._lock:
            try:
                self.rows("BEGIN" if self.shared else "BEGIN IMMEDIATE")
                if self.shared:
                    take_turn(self.rows, name)
                yield
                self.rows("COMMIT")
            except BaseException:
                with suppress(FrontierError):
                    self.rows("ROLLBACK")
                raise

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _connected(self) -> Any:
        if self._connection is None or (self.shared and self._connection.closed):
            self._connection = self._postgresql() if self.shared else self._sqlite()
        return self._connection

    def _sqlite(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self._place, timeout=60, isolation_level=None, check_same_thread=False)
        if self._place:  # A power cut may lose the last commits, but never half of one, so their pages are read again.
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
        return connection

    def _postgresql(self) -> Any:
        import psycopg

        self._errors = (psycopg.Error,)
        return psycopg.connect("postgresql:" + self._place.partition(":")[2], autocommit=True)
