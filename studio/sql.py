"""The one connection class for SQLite and PostgreSQL, used by the frontier, the history and the example store.

It uses the plain database interface, since importing SQLAlchemy takes longer than a small run does.
"""

import os
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import TYPE_CHECKING, Any
from zlib import crc32

from studio.errors import StudioError

if TYPE_CHECKING:
    from sqlalchemy import Engine

_VALUES = 900  # In one statement; the oldest SQLite takes 999.


class Connection:
    """A thread-safe connection, opened on first use.

    `place` is a file, a postgresql:// address, or an engine that lends a connection; without it, a temporary database.
    A subclass sets how its SQLite files are opened, and the error that its callers get.
    """

    pragmas: tuple[str, ...] = ()
    busy_seconds = 60

    def __init__(self, place: "str | os.PathLike[str] | Engine" = "") -> None:
        if isinstance(place, str | os.PathLike):
            self.address, self.engine = os.fspath(place), None
            self.is_postgres = self.address.startswith(("postgresql:", "postgresql+", "postgres:"))
        else:
            self.address, self.engine = "", place
            self.is_postgres = place.dialect.name == "postgresql"
        self._lock = threading.RLock()
        self._connection: Any = None
        self._errors: tuple[type[Exception], ...] = (sqlite3.Error,)

    def failure(self, cause: Exception) -> StudioError:
        """The error to raise for one of the database's own."""
        return StudioError(f"{self.address}: cannot be used: {cause}")

    def rows(self, statement: str, *values: object) -> list[Any]:
        """Run one statement, in which `?` stands for each value, and return its rows."""
        with self._lock:
            try:
                with closing(self._connected().cursor()) as cursor:
                    cursor.execute(statement.replace("?", "%s") if self.is_postgres else statement, values)
                    return list(cursor.fetchall()) if cursor.description else []
            except self._errors as error:
                raise self.failure(error) from error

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
    def transaction(self, name: str = "") -> Iterator[None]:
        """Run the block all or nothing. Transactions of one name take turns, in all processes."""
        with self._lock:
            try:
                self._begin(name)
                yield
                self._commit()
            except BaseException:
                if self._connection:
                    with suppress(*self._errors):
                        self._connection.rollback()
                raise

    def make_tables(self, version_table: str, version: int, statements: Iterable[str]) -> int:
        """Run the statements unless the tables are there, and return the version that the tables have."""
        self.rows(f"CREATE TABLE IF NOT EXISTS {version_table} (version INTEGER PRIMARY KEY)")
        [(found,)] = self.rows(f"SELECT max(version) FROM {version_table}")
        if found is not None:
            return int(found)
        self.rows(f"INSERT INTO {version_table} VALUES (?) ON CONFLICT DO NOTHING", version)
        for statement in statements:
            self.rows(statement)
        return version

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
            self._connection = None

    def _begin(self, name: str) -> None:
        if not self.engine:  # An engine's connections begin their own transactions.
            self.rows("BEGIN IMMEDIATE" if name and not self.is_postgres else "BEGIN")
        if name and self.is_postgres:
            self.rows("SELECT pg_advisory_xact_lock(?)", crc32(name.encode()))

    def _commit(self) -> None:
        if self.engine:
            self._connected().commit()
        else:
            self.rows("COMMIT")

    def _connected(self) -> Any:
        if self._connection is None or (self.is_postgres and self._connection.closed):
            self._connection = self._connect()
        return self._connection

    def _connect(self) -> Any:
        if self.engine:
            return self.engine.raw_connection()
        if self.is_postgres:
            import psycopg

            self._errors = (psycopg.Error,)
            return psycopg.connect("postgresql:" + self.address.partition(":")[2], autocommit=True)
        connection = sqlite3.connect(
            self.address, timeout=self.busy_seconds, isolation_level=None, check_same_thread=False
        )
        if self.address:
            for pragma in self.pragmas:
                connection.execute(f"PRAGMA {pragma}")
        return connection
