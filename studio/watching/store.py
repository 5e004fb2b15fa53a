"""The watched sites of this computer, in `watches.sqlite` in the data folder. A wrapper file has at most one."""

import json
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict

from studio.datasets import Counts
from studio.files import data_folder
from studio.scheduling import next_time
from studio.sql import Connection
from studio.watching.watch import RETRY_SECONDS, Health, LastChange, Status, Watch

_FILE = "watches.sqlite"
_TABLE = """CREATE TABLE watches (
    wrapper TEXT PRIMARY KEY, settings TEXT NOT NULL, due REAL NOT NULL, status TEXT NOT NULL)"""
_SAVE = """INSERT INTO watches VALUES (?, ?, ?, ?)
    ON CONFLICT (wrapper) DO UPDATE SET settings = excluded.settings, due = excluded.due"""


class WatchStore:
    """Settings and status are written apart, so that an edit during a check loses neither."""

    def __init__(self) -> None:
        self._path = data_folder() / _FILE

    def all(self) -> list[Watch]:
        if not self._path.exists():
            return []
        with self._transaction() as database:
            watches = [_loaded(*row) for row in database.rows("SELECT * FROM watches")]
        return sorted(watches, key=lambda watch: watch.name.casefold())

    def get(self, wrapper: str) -> Watch | None:
        return next((watch for watch in self.all() if watch.wrapper == wrapper), None)

    def due(self, now: float) -> list[Watch]:
        """Return those whose time has come, the longest overdue first: each once, however many times it missed."""
        due = [watch for watch in self.all() if watch.due <= now and not watch.paused]
        return sorted(due, key=lambda watch: watch.due)

    def save(self, watch: Watch) -> None:
        """Add a watch, or change the settings and the due time of one that exists."""
        settings = asdict(watch)
        wrapper, due, status = (settings.pop(name) for name in ("wrapper", "due", "status"))
        with self._transaction() as database:
            database.rows(_SAVE, wrapper, json.dumps(settings), due, json.dumps(status))

    def set_status(self, watch: Watch, status: Status) -> None:
        """Store what a check showed, and move the due time on. So a check that is cut short stays due."""
        with self._transaction() as database:
            for row in database.rows("SELECT * FROM watches WHERE wrapper = ?", watch.wrapper):
                current = _loaded(*row)
                due = _next_check(current, status) if current.due == watch.due else current.due
                values = due, json.dumps(asdict(status)), watch.wrapper
                database.rows("UPDATE watches SET due = ?, status = ? WHERE wrapper = ?", *values)

    def remove(self, watch: Watch) -> None:
        with self._transaction() as database:
            database.rows("DELETE FROM watches WHERE wrapper = ?", watch.wrapper)

    @contextmanager
    def _transaction(self) -> Iterator[Connection]:
        with closing(Connection(self._path)) as database, database.transaction("watches"):
            database.make_tables("watches_version", 1, [_TABLE])
            yield database


def _next_check(watch: Watch, status: Status) -> float:
    now = status.checked or watch.due
    regular = next_time(watch.cron, watch.zone, now)
    return min(regular, now + RETRY_SECONDS) if status.is_retried else regular


def _loaded(wrapper: str, settings: str, due: float, status: str) -> Watch:
    chosen, shown = json.loads(settings), json.loads(status)
    chosen["keywords"] = tuple(chosen["keywords"])
    shown |= {name: Health(shown[name]) for name in ("health", "told_health")}
    if shown["last_change"]:
        time, since, to, counts = shown["last_change"]
        shown["last_change"] = LastChange(time, since, to, Counts(*counts))
    return Watch(wrapper=wrapper, due=due, status=Status(**shown), **chosen)
