"""Fitting an SQLite table to a bucket's columns, while the user's indexes, views and triggers keep working."""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence

from studio.output.flat import Column
from studio.output.table import Row, distinct_names

_TYPES = {"integer": "INTEGER", "number": "REAL", "money": "REAL", "boolean": "INTEGER"}


class SqliteTable:
    """A `Table`."""

    def __init__(self, database: sqlite3.Connection, name: str, columns: Sequence[Column]) -> None:
        self._database, self._name = database, name
        self._present: dict[str, str] = dict(database.execute("SELECT name, type FROM pragma_table_info(?)", [name]))
        names = distinct_names([column.name for column in columns], self._present, _folded)
        self._wanted = {name: _TYPES.get(column.type, "TEXT") for name, column in zip(names, columns, strict=True)}
        self._names = {column.name: name for column, name in zip(columns, names, strict=True)}
        self.added: list[str] = []

    def reset(self) -> None:
        if not self._present:
            self._create(self._wanted)
            return
        self._database.execute(f"DELETE FROM {_quoted(self._name)}")
        if list(self._present.items()) != list(self._wanted.items()):
            self._rebuild()

    def extend(self) -> None:
        if not self._present:
            self._create(self._wanted)
            return
        present = {_folded(name): kind for name, kind in self._present.items()}
        self.added = [given for given, name in self._names.items() if _folded(name) not in present]
        for name, kind in self._wanted.items():
            if _folded(name) not in present:
                self._database.execute(f"ALTER TABLE {_quoted(self._name)} ADD COLUMN {_quoted(name)} {kind}")
            elif kind == "TEXT" and present[_folded(name)] in _TYPES.values():  # SQLite would store 02214 as 2214.
                raise sqlite3.DataError(f"the column {name} of {self._name} holds numbers, and this run gives text")

    def insert(self, rows: Iterable[Row]) -> None:
        names = ", ".join(map(_quoted, self._wanted))
        marks = ", ".join("?" for _ in self._wanted)
        self._database.executemany(f"INSERT INTO {_quoted(self._name)} ({names}) VALUES ({marks})", rows)

    def insert_missing(self, rows: Iterable[Row]) -> None:
        names = list(map(_quoted, self._wanted))
        listed = ", ".join(names)
        self._database.execute(f'CREATE TEMP TABLE "held rows" AS SELECT {listed} FROM {_quoted(self._name)}')
        self._database.execute(f'CREATE INDEX temp."held values" ON "held rows" ({listed})')
        lookup = 'SELECT 1 FROM "held rows" WHERE ' + " AND ".join(f"{name} IS ?" for name in names)
        self.insert(row for row in rows if not self._database.execute(lookup, row).fetchone())

    def rows(self, names: Sequence[str], column: str, is_filled: bool) -> Iterator[Row]:
        listed = ", ".join(["_rowid_", *(_quoted(self._names[name]) for name in names)])
        condition = f"({_quoted(self._names[column])} IS NOT NULL) = ?"
        return self._database.execute(f"SELECT {listed} FROM {_quoted(self._name)} WHERE {condition}", [is_filled])

    def update(self, names: Sequence[str], rows: Iterable[Row]) -> None:
        changes = ", ".join(f"{_quoted(self._names[name])} = ?" for name in names)
        self._database.executemany(f"UPDATE {_quoted(self._name)} SET {changes} WHERE _rowid_ = ?", rows)

    def _create(self, types: dict[str, str]) -> None:
        declared = ", ".join(f"{_quoted(name)} {kind}" for name, kind in types.items())
        self._database.execute(f"CREATE TABLE {_quoted(self._name)} ({declared})")

    def _rebuild(self) -> None:
        """Make the table anew with its indexes and triggers. An old column stays, empty, if the schema uses it."""
        schema = self._database.execute(
            "SELECT tbl_name, sql FROM sqlite_master WHERE type != 'table' AND sql IS NOT NULL"
        ).fetchall()
        dependents = " ".join(sql for _, sql in schema if _mentions(sql, self._name))
        wanted = set(map(_folded, self._wanted))
        still_used = {
            name: kind
            for name, kind in self._present.items()
            if _folded(name) not in wanted and _mentions(dependents, name)
        }
        self._database.execute(f"DROP TABLE {_quoted(self._name)}")
        self._create(self._wanted | still_used)
        for table, sql in schema:
            if _folded(table) == _folded(self._name):
                self._database.execute(sql)


def _folded(name: str) -> bytes:
    """Return the name as SQLite compares it, which ignores the case of ASCII letters only."""
    return name.encode().lower()


def _mentions(sql: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sql, re.IGNORECASE))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
