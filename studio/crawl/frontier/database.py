"""The frontier's connection to SQLite or PostgreSQL, which stays open for the whole run."""

from studio.errors import StudioError
from studio.sql import Connection


class FrontierError(StudioError):
    """A run's state cannot be read or written."""


class Database(Connection):
    # A power cut may lose the last commits, but never half of one, so their pages are read again.
    pragmas = ("journal_mode = WAL", "synchronous = NORMAL")

    def failure(self, cause: Exception) -> FrontierError:
        return FrontierError(f"the run's state cannot be kept: {cause}")
