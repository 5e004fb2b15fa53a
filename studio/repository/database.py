"""Connecting to SQLite or PostgreSQL, and bringing the schema up to date."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from sqlalchemy.orm import Session, sessionmaker

from studio.errors import StudioError

MIGRATION_LOCK = 0x57524150  # Servers and workers that start together take turns at migrating.
SQLITE_PRAGMAS = ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON")


class Database:
    def __init__(self, url: str) -> None:
        self.engine = _engine(url)
        self._sessions = sessionmaker(self.engine, expire_on_commit=False)

    def begin(self) -> AbstractContextManager[Session]:
        """One transaction. Its rows stay readable afterwards."""
        return self._sessions.begin()

    def migrate(self) -> None:
        from alembic import command
        from alembic.util import CommandError

        try:
            with self.engine.connect() as connection:
                _lock(connection)
                command.upgrade(migration_config(connection), "head")
                connection.commit()
        except sa.exc.DBAPIError as error:
            raise StudioError(f"the database {self.engine.url} cannot be used: {error.orig}") from None
        except CommandError:
            raise StudioError(f"the database {self.engine.url} is from a newer Wrapper Studio; update") from None
        finally:
            self.engine.dispose()

    def close(self) -> None:
        self.engine.dispose()


def migration_config(connection: sa.Connection) -> Any:
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _lock(connection: sa.Connection) -> None:
    if connection.dialect.name == "postgresql":
        connection.execute(sa.select(sa.func.pg_advisory_xact_lock(MIGRATION_LOCK)))
    else:
        # A batch migration drops and remakes a table, which would cascade to the rows that refer to it.
        connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
        connection.exec_driver_sql("BEGIN IMMEDIATE")


def _engine(url: str) -> sa.Engine:
    try:
        address = sa.make_url(url)
    except (sa.exc.ArgumentError, ValueError):
        raise StudioError("the database address must look like postgresql://user:password@host/name") from None
    if address.get_backend_name() in ("postgres", "postgresql"):
        return sa.create_engine(address.set(drivername="postgresql+psycopg"), pool_pre_ping=True, hide_parameters=True)
    if address.get_backend_name() != "sqlite":
        raise StudioError(f"the database must be PostgreSQL or SQLite, not {address.get_backend_name()}")
    engine = sa.create_engine(address, connect_args={"timeout": 60}, hide_parameters=True)
    sa.event.listen(engine, "connect", _set_pragmas)
    return engine


def _set_pragmas(connection: Any, _record: object) -> None:
    for pragma in SQLITE_PRAGMAS:
        connection.execute(f"PRAGMA {pragma}")
