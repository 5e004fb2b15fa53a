"""The history of runs and their scores, with the settings and what has been notified."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Any

from studio.files import PathLike, data_folder
from studio.verify import limits
from studio.verify.history.database import HistoryConnection
from studio.verify.history.rows import FIELDS, from_row, query_text, to_row
from studio.verify.run import Run, Score
from studio.verify.scores.baseline import RECENT
from studio.verify.scores.run_tests import TESTS, installed_test
from studio.verify.settings import ALL, Settings, parse_settings

if TYPE_CHECKING:
    from sqlalchemy import Engine

Execute = Callable[..., list[Any]]  # Takes a statement and its values, and returns the rows.
FILE = "history.sqlite"
_LATER = (
    "SELECT 1 FROM verify_runs later WHERE later.wrapper = verify_runs.wrapper "
    "AND later.version = verify_runs.version AND later.time > verify_runs.time"
)
# While a wrapper's later runs are bad, its last good one outlives its time: they would otherwise pass for normal.
_SPARE = (
    f"(standing = 'bad' OR EXISTS ({_LATER} AND later.standing <> 'bad') "
    f"OR NOT EXISTS ({_LATER} AND later.expires > ?))"
)


class Store:
    """The history, by default in the user's own SQLite file. A `key` names the history of one wrapper."""

    def __init__(self, place: "PathLike | Engine | None" = None) -> None:
        self.place = data_folder() / FILE if place is None else place
        self._is_prepared = False

    def add(self, key: str, run: Run) -> None:
        insert = f"INSERT INTO verify_runs ({FIELDS}, records, bytes, wrapper) VALUES ({'?, ' * 9}?)"
        with self._transaction() as execute:
            if execute(f"{insert} ON CONFLICT DO NOTHING RETURNING id", *to_row(run), key):
                for test, score in run.scores.items():
                    execute("INSERT INTO verify_scores VALUES (?, ?, ?, ?)", run.id, test, *score)
            self._purge(execute, key)

    def runs(self, key: str, limit: int = 50, records: bool = True) -> list[Run]:
        """The wrapper's runs, newest first."""
        return self._select("wrapper = ?", (key,), limit, records)

    def good_runs(self, key: str, version: str, query: Mapping[str, Any] | None = None) -> list[Run]:
        """The latest ones that may serve as a baseline, of any query or of one."""
        where, values = "wrapper = ? AND version = ? AND standing <> 'bad'", (key, version)
        if query is None:
            return self._select(where, values, RECENT, False)
        return self._select(f"{where} AND query = ?", (*values, query_text(query)), RECENT, False)

    def _select(self, where: str, values: tuple[str, ...], limit: int, records: bool) -> list[Run]:
        latest = f"FROM verify_runs WHERE {where} ORDER BY time DESC LIMIT {limit:d}"
        scores: dict[str, dict[str, Score]] = defaultdict(dict)
        with self._transaction() as execute:
            rows = execute(f"SELECT {FIELDS}, {'records' if records else repr('[]')} {latest}", *values)
            for run, test, *score in execute(f"SELECT * FROM verify_scores WHERE run IN (SELECT id {latest})", *values):
                scores[run][test] = Score(*score)
        return [from_row(row, _in_order(scores[row[0]])) for row in rows]

    def restart_baseline(self, key: str, run: Run) -> None:
        """Make this run the only good one. The others stay on view, but no longer count."""
        with self._transaction() as execute:
            execute("UPDATE verify_runs SET version = '' WHERE wrapper = ? AND id <> ?", key, run.id)
            execute("UPDATE verify_runs SET standing = 'accepted' WHERE id = ?", run.id)

    def keys(self) -> list[str]:
        return [key for (key,) in self._execute("SELECT DISTINCT wrapper FROM verify_runs ORDER BY wrapper")]

    def size(self, key: str | None = None) -> tuple[int, int]:
        """How many runs are stored, and their bytes."""
        where, values = _of(key)
        [(runs, size)] = self._execute(f"SELECT count(*), sum(bytes) FROM verify_runs{where}", *values)
        return runs, int(size or 0)

    def clear(self, key: str | None = None) -> None:
        """Forget the runs of one wrapper, or of all. The settings stay."""
        where, values = _of(key)
        with self._transaction() as execute:
            execute(f"DELETE FROM verify_runs{where}", *values)
            execute(f"DELETE FROM verify_notices{where}", *values)

    def purge(self) -> int:
        """Delete the runs that have expired or lie beyond the limits, and count them."""
        with self._transaction() as execute:
            return self._purge(execute, "")

    def _purge(self, execute: Execute, key: str) -> int:
        now, delete = time.time(), f"DELETE FROM verify_runs WHERE {{}} AND {_SPARE} RETURNING id"
        gone = execute(delete.format("id IN (SELECT id FROM verify_runs WHERE expires <= ?)"), now, now)
        oldest_kept = "SELECT time FROM verify_runs WHERE wrapper = ? ORDER BY time DESC LIMIT 1 OFFSET ?"
        for (last,) in execute(oldest_kept, key, limits.HISTORY_RUNS):
            gone += execute(delete.format("wrapper = ? AND time <= ?"), key, last, now)
        if (execute("SELECT sum(bytes) FROM verify_runs")[0][0] or 0) > limits.HISTORY_BYTES:
            totals = "SELECT time, sum(bytes) OVER (ORDER BY time DESC) AS total FROM verify_runs"
            [(last,)] = execute(f"SELECT max(time) FROM ({totals}) totals WHERE total > ?", limits.HISTORY_BYTES * 0.9)
            gone += execute(delete.format("time <= ?"), last, now)
        return len(gone)

    def settings(self, key: str = ALL) -> Settings:
        """The wrapper's own settings, over those for all wrappers, over the defaults."""
        rows = self._execute("SELECT wrapper, name, value FROM verify_settings WHERE wrapper IN (?, ?)", ALL, key)
        return parse_settings({name: value for _, name, value in sorted(rows, key=lambda row: row[0] != ALL)})

    def configured(self, key: str = ALL) -> dict[str, str]:
        return dict(self._execute("SELECT name, value FROM verify_settings WHERE wrapper = ?", key))

    def configure(self, key: str, changes: Mapping[str, str]) -> None:
        """Set all of these, or none where one is wrong. An empty text resets a setting."""
        settings = parse_settings(changes)
        for name in sorted({*settings.extra, *settings.off} - TESTS.keys()):
            installed_test(name)
        with self._transaction() as execute:
            for name, value in changes.items():
                execute("DELETE FROM verify_settings WHERE wrapper = ? AND name = ?", key, name)
                if value.strip():
                    execute("INSERT INTO verify_settings VALUES (?, ?, ?)", key, name, value.strip())

    def claim_notice(self, key: str, channel: str) -> bool:
        """True for only one caller, until the notice is withdrawn."""
        claim = "INSERT INTO verify_notices VALUES (?, ?) ON CONFLICT DO NOTHING RETURNING channel"
        return bool(self._execute(claim, key, channel))

    def withdraw_notices(self, key: str, channel: str = "%") -> None:
        self._execute("DELETE FROM verify_notices WHERE wrapper = ? AND channel LIKE ?", key, channel)

    @contextmanager
    def _transaction(self) -> Iterator[Execute]:
        """A transaction on a connection of its own, so that threads and processes can share the store."""
        with closing(HistoryConnection(self.place)) as connection:
            if not self._is_prepared:
                connection.prepare()
                self._is_prepared = True
            with connection.transaction():
                yield connection.rows

    def _execute(self, statement: str, *values: Any) -> list[Any]:
        with self._transaction() as execute:
            return execute(statement, *values)


def _of(key: str | None) -> tuple[str, tuple[str, ...]]:
    return ("", ()) if key is None else (" WHERE wrapper = ?", (key,))


def _in_order(scores: dict[str, Score]) -> dict[str, Score]:
    return {name: scores[name] for name in (*TESTS, *sorted(scores)) if name in scores}
