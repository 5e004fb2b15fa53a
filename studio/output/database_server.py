"""A PostgreSQL or MySQL database as the place of a result's table."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from zlib import crc32

import sqlalchemy as sql

from studio.errors import StudioError
from studio.limits import DATABASE_CONNECT_SECONDS, DATABASE_LOCK_SECONDS
from studio.output.flat import Column
from studio.output.server_table import ServerTable

_DRIVERS = {
    "postgres": "postgresql+psycopg",
    "postgresql": "postgresql+psycopg",
    "mysql": "mysql+pymysql",
    "mariadb": "mysql+pymysql",
}


class DatabaseServer:
    """A `Database`. The address may name its table and schema, as in `?table=books&schema=shop`."""

    folder: Path | None = None

    def __init__(self, url: sql.URL, table: str) -> None:
        self._url = url
        self._table, self._schema = (url.normalized_query.get(key, [None])[-1] for key in ("table", "schema"))
        self._table = self._table or table
        shown = sql.URL.create(url.drivername, url.username, None, url.host, url.port, url.database)
        self.name = f"the table {self._table} of {shown}"

    @classmethod
    def at(cls, address: str, table: str) -> "DatabaseServer":
        """Return the database, once it has answered: a wrong address is refused before the run, not after it."""
        try:
            url = sql.make_url(address)
        except (sql.exc.ArgumentError, ValueError):  # The message would show the password.
            raise StudioError("a database address looks like postgresql://USER@HOST:PORT/DATABASE") from None
        if not url.database:
            raise StudioError(f"the address lacks its database, as in {url.drivername}://USER@HOST/DATABASE")
        (server := cls(url, table)).exists()
        return server

    def exists(self) -> bool:
        with self._connected() as connection:
            return sql.inspect(connection).has_table(str(self._table), self._schema)

    def partial(self) -> "DatabaseServer":
        return DatabaseServer(self._url.difference_update_query(["table"]), f"{self._table}_partial")

    @contextmanager
    def transaction(self, columns: Sequence[Column], with_ids: bool) -> Iterator[ServerTable]:
        with self._connected() as connection:
            self._take_turn(connection)
            yield ServerTable(connection, str(self._table), self._schema, columns, with_ids)
            connection.commit()

    def _take_turn(self, connection: sql.Connection) -> None:
        """Wait for other runs that write this table. The lock ends with the connection."""
        lock = f"studio {crc32(f'{self._url.database} {self._schema} {self._table}'.encode())}"
        if connection.dialect.name == "postgresql":
            connection.execute(sql.text(f"SET lock_timeout = '{DATABASE_LOCK_SECONDS}s'"))
            connection.execute(sql.select(sql.func.pg_advisory_lock(crc32(lock.encode()))))
        elif not connection.scalar(sql.select(sql.func.get_lock(lock, DATABASE_LOCK_SECONDS))):
            raise StudioError(f"{self.name} cannot be written: another run is still writing it")

    @contextmanager
    def _connected(self) -> Iterator[sql.Connection]:
        """Connect. What the block has not committed is rolled back."""
        url = self._url.difference_update_query(["table", "schema"])
        url = url.set(drivername=_DRIVERS.get(url.drivername, url.drivername))
        url = url.update_query_dict({"connect_timeout": str(DATABASE_CONNECT_SECONDS), **url.query})
        try:
            with sql.create_engine(url, poolclass=sql.NullPool).connect() as connection:
                yield connection
        except (sql.exc.SQLAlchemyError, ImportError, TypeError, ValueError) as error:  # Drivers refuse options so.
            cause = str(getattr(error, "orig", None) or error).strip().partition("\n")[0]
            raise StudioError(f"{self.name} cannot be written: {cause}") from None
