"""The history's tables, in a file of their own or in the server's database."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from typing import TYPE_CHECKING, Any

from studio.errors import StudioError
from studio.files import PathLike
from studio.sql import Execute, make_tables, rows_of, take_turn

if TYPE_CHECKING:
    from sqlalchemy import Engine

SCHEMA = 1
_TABLES = (
    "TABLE IF NOT EXISTS verify_runs (id TEXT PRIMARY KEY, wrapper TEXT NOT NULL, version TEXT NOT NULL, "
    "query TEXT NOT NULL, time DOUBLE PRECISION NOT NULL, expires DOUBLE PRECISION NOT NULL, "
    "standing TEXT NOT NULL, bytes INTEGER NOT NULL, summary TEXT NOT NULL, records TEXT NOT NULL)",
    "INDEX IF NOT EXISTS verify_runs_latest ON verify_runs (wrapper, time)",
    "INDEX IF NOT EXISTS verify_runs_age ON verify_runs (time, bytes, expires)",
    "TABLE IF NOT EXISTS verify_scores (run TEXT NOT NULL REFERENCES verify_runs ON DELETE CASCADE, "
    "test TEXT NOT NULL, score INTEGER NOT NULL, reason TEXT NOT NULL, PRIMARY KEY (run, test))",
    "TABLE IF NOT EXISTS verify_settings (wrapper TEXT, name TEXT, value TEXT NOT NULL, PRIMARY KEY (wrapper, name))",
    "TABLE IF NOT EXISTS verify_notices (wrapper TEXT, channel TEXT, PRIMARY KEY (wrapper, channel))",
)
_BUSY_SECONDS = 10


class Database:
    """Each transaction has its own connection, so threads and processes can share it."""

    def __init__(self, place: "PathLike | Engine") -> None:
        self._place = place
        self._engine = None if isinstance(place, str | os.PathLike) else place
        self._postgres = bool(self._engine and self._engine.dialect.name == "postgresql")
        self._ready = False

    @contextmanager
    def transaction(self) -> Iterator[Execute]:
        try:
            with closing(self._connect()) as connection:
                execute = partial(rows_of, connection, self._postgres)
                if not self._ready:
                    self._prepare(execute)
                    connection.commit()
                    self._ready = True
                yield execute
                connection.commit()
        except sqlite3.Error as error:
            raise StudioError(f"{self._place}: the verification history cannot be used: {error}") from error

    def _connect(self) -> Any:
        if not isinstance(self._place, str | os.PathLike):
            return self._place.raw_connection()
        connection = sqlite3.connect(self._place, timeout=_BUSY_SECONDS)
        for pragma in ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL"):
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _prepare(self, execute: Execute) -> None:
        if self._postgres:
            take_turn(execute, "verify_schema")  # Workers start together.
        elif not self._engine and not execute("PRAGMA page_count")[0][0]:
            execute("PRAGMA auto_vacuum = FULL")  # So that clearing the history gives the space back.
        found = make_tables(execute, "verify_schema", SCHEMA, (f"CREATE {table}" for table in _TABLES))
        if found > SCHEMA:
            raise StudioError(f"the verification history has the newer format {found}; update Wrapper Studio")
