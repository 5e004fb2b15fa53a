"""A result's table in PostgreSQL or MySQL. It gains columns, and never loses one."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

import sqlalchemy as sql
from sqlalchemy.dialects import mysql
from sqlalchemy.schema import CreateColumn

from studio.output.flat import Column
from studio.output.table import Row, distinct_names, storable
from studio.values import NUMERIC_TYPES

_BATCH_ROWS = 1_000
_NAME_BYTES = 63  # PostgreSQL cuts longer names short, and MySQL refuses them.
_MYSQL_ID = "studio_row"  # MySQL has no id for a row but a key. This one is invisible to `SELECT *`.
_TEXT = sql.Text().with_variant(mysql.LONGTEXT(charset="utf8mb4"), "mysql", "mariadb")
_TYPES: dict[str, Any] = {
    "integer": sql.BigInteger(),
    "number": sql.Double(),
    "money": sql.Double(),
    "boolean": sql.Boolean(),
}


class ServerTable:
    """A `Table`. MySQL commits whenever a table's columns change, so that is done before any row is touched."""

    def __init__(
        self, connection: sql.Connection, name: str, schema: str | None, columns: Sequence[Column], with_ids: bool
    ) -> None:
        self._connection, self._with_ids = connection, with_ids
        self._is_postgres = connection.dialect.name == "postgresql"
        inspector = sql.inspect(connection)
        found = inspector.get_columns(name, schema) if inspector.has_table(name, schema) else []
        self._present = {column["name"]: column["type"] for column in found}
        self._types = {column.name: column.type for column in columns}
        spelt = {present.lower(): present for present in self._present}
        names = distinct_names(list(self._types), self._present, str.lower)
        if too_long := next((one for one in (name, *names) if len(one.encode()) > _NAME_BYTES), None):
            raise ValueError(f"the name {too_long} is longer than the limit of {_NAME_BYTES} bytes")
        self._columns = {
            column.name: sql.Column(spelt.get(own.lower(), own), _TYPES.get(column.type, _TEXT))
            for column, own in zip(columns, names, strict=True)
        }
        self._table = sql.Table(name, sql.MetaData(schema=schema), *self._columns.values(), mysql_engine="InnoDB")
        self._quoted = connection.dialect.identifier_preparer.format_table(self._table)
        self.added: list[str] = []

    def reset(self) -> None:
        self.extend()
        self._connection.execute(self._table.delete())

    def extend(self) -> None:
        if self._present:
            self._check_types()
            self.added = [name for name, column in self._columns.items() if column.name not in self._present]
        else:
            self._table.create(self._connection)
        additions = [str(CreateColumn(self._columns[name]).compile(self._connection)) for name in self.added]
        if self._with_ids and not self._is_postgres and _MYSQL_ID not in self._present:
            additions.append(f"{_MYSQL_ID} BIGINT NOT NULL AUTO_INCREMENT UNIQUE INVISIBLE")
        if additions:
            self._connection.exec_driver_sql(f"ALTER TABLE {self._quoted} ADD " + ", ADD ".join(additions))
        if self._with_ids and self._is_postgres:  # A row's `ctid` lasts only while nobody else changes the row.
            self._connection.exec_driver_sql(f"LOCK TABLE {self._quoted} IN EXCLUSIVE MODE")

    def insert(self, rows: Iterable[Row]) -> None:
        self._execute(self._table.insert(), [column.key for column in self._columns.values()], rows)

    def insert_missing(self, rows: Iterable[Row]) -> None:
        held = {hash(tuple(row)) for row in self._streamed(sql.select(*self._columns.values()))}
        self.insert(row for row in rows if hash(tuple(map(_storable, row))) not in held)

    def rows(self, names: Sequence[str], column: str, is_filled: bool) -> Iterator[Row]:
        row_id: sql.ColumnElement[Any] = sql.literal_column("CAST(ctid AS TEXT)" if self._is_postgres else _MYSQL_ID)
        is_missing = self._columns[column].is_(None)
        query = sql.select(row_id, *(self._columns[name] for name in names)).select_from(self._table)
        return self._streamed(query.where(~is_missing if is_filled else is_missing))

    def update(self, names: Sequence[str], rows: Iterable[Row]) -> None:
        keys = [f"_value_{number}" for number in range(len(names))]
        values: dict[Any, Any] = {
            self._columns[name]: sql.bindparam(key) for name, key in zip(names, keys, strict=True)
        }
        is_row = "ctid = CAST(:_row AS tid)" if self._is_postgres else f"{_MYSQL_ID} = :_row"
        self._execute(self._table.update().values(values).where(sql.text(is_row)), [*keys, "_row"], rows)

    def _check_types(self) -> None:
        """Refuse a column that would change this run's values: 02214 into 2214, or 9.5 into 10."""
        for name, column in self._columns.items():
            held, given = self._present.get(column.name), self._types[name]
            if given == "boolean":  # MySQL's are whole numbers.
                continue
            if isinstance(held, sql.Integer | sql.Numeric | sql.Float) and given not in NUMERIC_TYPES:
                raise ValueError(f"the column {column.name} holds numbers, and this run gives text")
            if isinstance(held, sql.Integer) and given != "integer":
                raise ValueError(f"the column {column.name} holds whole numbers, and this run may give fractions")

    def _streamed(self, query: sql.Executable) -> Iterator[Row]:
        with self._connection.execute(query, execution_options={"yield_per": _BATCH_ROWS}) as result:
            yield from result

    def _execute(self, statement: sql.Executable, keys: Sequence[str], rows: Iterable[Row]) -> None:
        values = (dict(zip(keys, map(_storable, row), strict=True)) for row in rows)
        while batch := list(islice(values, _BATCH_ROWS)):
            self._connection.execute(statement, batch)


def _storable(value: Any) -> Any:
    return storable(value) if isinstance(value, str) else value
