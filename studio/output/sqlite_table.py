"""Fitting an SQLite table to a bucket's columns, while the user's indexes, views and triggers keep working."""

import re
import sqlite3
from collections.abc import Collection, Iterable, Sequence
from itertools import count
from typing import Any

from studio.output.flat import Column

_TYPES = {"integer": "INTEGER", "number": "REAL", "money": "REAL", "boolean": "INTEGER"}


class Table:
    """The table of one result. Use it inside a transaction."""

    def __init__(self, database: sqlite3.Connection, name: str, columns: Sequence[Column]) -> None:
        self._database, self._name = database, name
        self._present: dict[str, str] = dict(database.execute("SELECT name, type FROM pragma_table_info(?)", [name]))
        names = _distinct_names([column.name for column in columns], self._present)
        self._wanted = {name: _TYPES.get(column.type, "TEXT") for name, column in zip(names, columns, strict=True)}

    def reset(self) -> None:
        """Leave the table empty, with the bucket's columns."""
        if not self._present:
            self._create(self._wanted)
            return
        self._database.execute(f"DELETE FROM {_quoted(self._name)}")
        if list(self._present.items()) != list(self._wanted.items()):
            self._rebuild()

    def extend(self) -> None:
        """Keep the table's rows, and add the columns that it lacks."""
        if not self._present:
            self._create(self._wanted)
            return
        present = {_folded(name): kind for name, kind in self._present.items()}
        for name, kind in self._wanted.items():
            if _folded(name) not in present:
                self._database.execute(f"ALTER TABLE {_quoted(self._name)} ADD COLUMN {_quoted(name)} {kind}")
            elif kind == "TEXT" and present[_folded(name)] in _TYPES.values():  # SQLite would store 02214 as 2214.
                raise sqlite3.DataError(f"the column {name} of {self._name} holds numbers, and this run gives text")

    def insert(self, rows: Iterable[Sequence[Any]]) -> None:
        names = ", ".join(map(_quoted, self._wanted))
        marks = ", ".join("?" for _ in self._wanted)
        self._database.executemany(f"INSERT INTO {_quoted(self._name)} ({names}) VALUES ({marks})", rows)

    def insert_missing(self, rows: Iterable[Sequence[Any]]) -> None:
        """Insert the rows that the table did not hold before."""
        names = list(map(_quoted, self._wanted))
        listed = ", ".join(names)
        self._database.execute(f'CREATE TEMP TABLE "held rows" AS SELECT {listed} FROM {_quoted(self._name)}')
        self._database.execute(f'CREATE INDEX temp."held values" ON "held rows" ({listed})')
        lookup = 'SELECT 1 FROM "held rows" WHERE ' + " AND ".join(f"{name} IS ?" for name in names)
        self.insert(row for row in rows if not self._database.execute(lookup, row).fetchone())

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


def _distinct_names(names: Sequence[str], present: Collection[str]) -> list[str]:
    """Return column names that differ in more than case: `Title` and `title` become `Title` and `title_2`.

    A name that the table has already keeps its column.
    """
    owners: dict[bytes, str] = {}
    for name in sorted(names, key=lambda name: name not in present):
        owners.setdefault(_folded(name), name)
    distinct = []
    for name in names:
        numbered = (f"{name}_{number}" for number in count(2))
        own = name if owners[_folded(name)] == name else next(one for one in numbered if _folded(one) not in owners)
        owners[_folded(own)] = name
        distinct.append(own)
    return distinct


def _folded(name: str) -> bytes:
    """Return the name as SQLite compares it, which ignores the case of ASCII letters only."""
    return name.encode().lower()


def _mentions(sql: str, name: str) -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", sql, re.IGNORECASE))


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
