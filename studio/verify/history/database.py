"""The history's tables, in a file of their own or in the server's database."""

from studio.errors import StudioError
from studio.sql import Connection

SCHEMA = 2  # Since 2, a summary may have further fields. Those of 1 are read as they are.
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


class HistoryConnection(Connection):
    pragmas = ("foreign_keys = ON", "secure_delete = ON", "synchronous = NORMAL")
    busy_seconds = 10

    def failure(self, cause: Exception) -> StudioError:
        return StudioError(f"{self.engine or self.address}: the verification history cannot be used: {cause}")

    def prepare(self) -> None:
        """Make the tables where they are missing, and refuse those of a newer version."""
        is_new_file = not (self.engine or self.is_postgres or self.rows("PRAGMA page_count")[0][0])
        if is_new_file:
            self.rows("PRAGMA auto_vacuum = FULL")  # So that clearing the history gives the space back.
        with self.transaction("verify_schema"):  # Workers start together.
            found = self.make_tables("verify_schema", SCHEMA, (f"CREATE {table}" for table in _TABLES))
            if found < SCHEMA:
                self.rows("INSERT INTO verify_schema VALUES (?)", SCHEMA)
        if found > SCHEMA:
            raise StudioError(f"the verification history has the newer format {found}; update Wrapper Studio")
