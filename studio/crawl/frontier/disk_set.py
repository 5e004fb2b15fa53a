"""Sets that grow with a run, and so move to disk."""

import sqlite3
from collections.abc import Iterable

from studio.crawl.frontier.database import FrontierError

_HELD = 5_000


class DiskSet:
    """A set of short texts in flat memory."""

    def __init__(self) -> None:
        self._recent: set[str] = set()
        self._older: sqlite3.Connection | None = None

    def __contains__(self, text: str) -> bool:
        if text in self._recent or self._older is None:
            return text in self._recent
        return bool(self._older.execute("SELECT 1 FROM seen WHERE text = ?", (text,)).fetchall())

    def add(self, text: str) -> bool:
        """Add the text, and return whether it is new."""
        if text in self:
            return False
        self._recent.add(text)
        if len(self._recent) > _HELD:
            self._store(self._recent)
            self._recent = set()
        return True

    def _store(self, texts: Iterable[str]) -> None:
        try:
            if self._older is None:
                self._older = sqlite3.connect("", check_same_thread=False)
                self._older.execute("CREATE TABLE seen (text TEXT PRIMARY KEY) WITHOUT ROWID")
            with self._older:
                self._older.executemany("INSERT INTO seen VALUES (?)", [(text,) for text in sorted(texts)])
        except sqlite3.Error as error:
            raise FrontierError(f"the run's state cannot be kept: {error}") from error
