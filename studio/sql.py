"""What a run's ledger and the verification history share of SQLite and PostgreSQL.

Both use the plain database interface, since importing SQLAlchemy takes longer than a small run does.
"""

from collections.abc import Callable, Iterable
from contextlib import closing
from typing import Any
from zlib import crc32

Execute = Callable[..., list[Any]]  # Takes a statement and its values, and gives the rows.


def rows_of(connection: Any, postgres: bool, statement: str, *values: object) -> list[Any]:
    """Run one statement, in which `?` stands for each value."""
    with closing(connection.cursor()) as cursor:
        cursor.execute(statement.replace("?", "%s") if postgres else statement, values)
        return list(cursor.fetchall()) if cursor.description else []


def take_turn(execute: Execute, name: str) -> None:
    """On PostgreSQL, wait until no other transaction holds this name."""
    execute("SELECT pg_advisory_xact_lock(?)", crc32(name.encode()))


def make_tables(execute: Execute, version_table: str, version: int, statements: Iterable[str]) -> int:
    """Run the statements unless the tables are there. Gives the version that the tables have."""
    execute(f"CREATE TABLE IF NOT EXISTS {version_table} (version INTEGER PRIMARY KEY)")
    [(found,)] = execute(f"SELECT max(version) FROM {version_table}")
    if found is not None:
        return int(found)
    execute(f"INSERT INTO {version_table} VALUES (?) ON CONFLICT DO NOTHING", version)
    for statement in statements:
        execute(statement)
    return version
