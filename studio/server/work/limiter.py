"""The limits for each host, held across the processes of a server that works alone."""

import os
import time
from pathlib import Path

from studio.crawl import Database

SLOT_SECONDS = 8  # A slot that is not renewed, as a dead process's is not, comes free after this.
FULL_SECONDS = 0.01
_CLOSED = ""  # The holder of a row that keeps everyone out.


class FileLimiter:
    """The file is scratch: nothing in it matters for longer than a site's Retry-After."""

    def __init__(self, path: Path) -> None:
        self._database, self._holder = Database(path), os.urandom(8).hex()
        self._database.rows("CREATE TABLE IF NOT EXISTS slots (host TEXT, holder TEXT, until REAL)")

    def enter(self, host: str, slots: int, gap: float) -> float:
        with self._database.transaction(host):
            now = time.time()
            rows = self._database.rows("SELECT holder, until FROM slots WHERE host = ? AND until > ?", host, now)
            if closed := [until for holder, until in rows if holder == _CLOSED]:
                return float(max(closed) - now)
            if len(rows) >= slots:
                return FULL_SECONDS
            self._add(host, self._holder, SLOT_SECONDS)
            if gap:
                self.hold(host, gap)
            return 0

    def leave(self, host: str) -> None:
        one = "SELECT rowid FROM slots WHERE host = ? AND holder = ? LIMIT 1"
        self._database.rows(f"DELETE FROM slots WHERE rowid IN ({one})", host, self._holder)

    def hold(self, host: str, seconds: float) -> None:
        self._add(host, _CLOSED, seconds)

    def renew(self) -> None:
        """Call this every second or so."""
        self._database.rows("UPDATE slots SET until = ? WHERE holder = ?", time.time() + SLOT_SECONDS, self._holder)
        self._database.rows("DELETE FROM slots WHERE until < ?", time.time())

    def reset(self) -> None:
        """When the server starts: the slots of its earlier life are free."""
        self._database.rows("DELETE FROM slots WHERE holder != ?", _CLOSED)

    def close(self) -> None:
        self._database.close()

    def _add(self, host: str, holder: str, seconds: float) -> None:
        self._database.rows("INSERT INTO slots VALUES (?, ?, ?)", host, holder, time.time() + seconds)
