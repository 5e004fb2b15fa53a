"""A run's state: its tasks, and what came of each.

A task is done once however many pages lead to it, and in any order. The order of the results is the reader's affair.
"""

import json
import os
import time
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from studio.crawl.frontier.database import Database, FrontierError
from studio.crawl.frontier.schema import DONE, FAILED, SKIPPED, WAITING, prepare
from studio.crawl.frontier.tasks import StoredOutcome, Task, TaskOutcome, digest, failure
from studio.crawl.limits import CLAIMS
from studio.crawl.plan.job import Job
from studio.crawl.plan.starts import start_tasks

_BATCH = 500
_INSERT = (
    "INSERT INTO ledger_tasks (run, key, task, start, later, seed, depth, place) VALUES {rows} ON CONFLICT DO NOTHING"
)
_SETTLE = f"""UPDATE ledger_tasks SET state = new.column2, repeat = new.column3, outcome = new.column4
    FROM (VALUES {{rows}}) AS new WHERE run = ? AND key = new.column1 AND state + 0 = {WAITING} RETURNING key"""
_QUEUE = f"FROM ledger_tasks WHERE run = ? AND state = {WAITING}"
_ORDER = "ORDER BY later, seed, depth, place"
_FIRST = f"SELECT later, due {_QUEUE} {_ORDER} LIMIT 1"
_CLAIM = f"""UPDATE ledger_tasks SET due = ?, claims = claims + 1 WHERE run = ? AND key IN (
    SELECT key {_QUEUE} AND later <= ? AND due <= ? {_ORDER} LIMIT ?
    ) RETURNING later, seed, depth, place, task, attempts, claims"""


class Counts(NamedTuple):
    waiting: int
    done: int
    failed: int


class Frontier:
    """The queue of a run's tasks, with their outcomes. Several threads, processes and machines may share it."""

    def __init__(self, database: Database, run_id: str) -> None:
        self.database, self.id = database, run_id

    @classmethod
    def create(cls, database: Database, job: Job, run_id: str | None = None) -> "Frontier":
        frontier = cls(database, run_id or os.urandom(8).hex())
        frontier.job = job
        prepare(database)
        with database.transaction(frontier.id):
            database.rows("INSERT INTO ledger_runs VALUES (?, ?, ?, NULL)", frontier.id, job.dumps(), time.time())
            starts = start_tasks(job)
            while some := list(islice(starts, _BATCH)):
                frontier._add((task, task.seed, 0) for task in some)
        return frontier

    @cached_property
    def job(self) -> Job:
        found = self.database.rows("SELECT job FROM ledger_runs WHERE id = ?", self.id)
        if not found:
            raise FrontierError(f"there is no run {self.id}")
        return Job.loads(found[0][0])

    @property
    def started(self) -> float:
        return float(self.database.rows("SELECT started FROM ledger_runs WHERE id = ?", self.id)[0][0])

    def claim(self, count: int, lease: float = 120, one_session: bool = False) -> list[Task]:
        """Return tasks that nobody else gets for `lease` seconds, first those that finish what is begun.

        Searches in `one_session`, such as a login's, would spoil each other's tokens and result pages, so each waits
        until the one before it has ended.
        """
        now, latest = time.time(), 1
        tasks: list[Task] = []
        exhausted: list[Task] = []
        with self.database.transaction(self.id):
            if self.job.searches_by_form and (one_session or self.job.uses_browser):
                for latest, due in self.database.rows(_FIRST, self.id):
                    if latest:  # The next in the queue starts a search, and so goes alone.
                        count = min(count, 1) if due <= now else 0
            claimed = self.database.rows(_CLAIM, now + lease, self.id, self.id, latest, now, count)
            for *_, text, attempts, claims in sorted(claimed):
                task = Task(**json.loads(text) | {"attempts": attempts})
                if claims > CLAIMS:
                    exhausted.append(task)
                else:
                    tasks.append(task)
            self._settle([failure(task, f"{CLAIMS} workers died or hung on this page") for task in exhausted])
        return tasks

    def renew(self, tasks: Iterable[Task], lease: float = 120) -> None:
        """Extend the lease of tasks that are still being worked on."""
        with self.database.transaction(self.id):
            for task in tasks:
                self._update("due = ?", "key = ? AND claims > 0", time.time() + lease, task.key)

    def commit(self, outcomes: Sequence[TaskOutcome]) -> None:
        """Store the outcomes and queue their further tasks, all or nothing. A task's second outcome is ignored."""
        with self.database.transaction(self.id):
            for outcome in outcomes:
                if outcome.retry is not None:
                    again = "due = ?, attempts = attempts + 1, claims = 0"
                    self._update(again, "key = ?", time.time() + outcome.retry, outcome.task.key)
            self._settle([outcome for outcome in outcomes if outcome.retry is None])

    def starts(self) -> Iterator[str]:
        """Yield the keys of the tasks with which the run starts, in order."""
        of_run = "FROM ledger_tasks WHERE run = ? AND start >= ?"
        last = self.database.rows(f"SELECT MAX(start) {of_run}", self.id, 0)[0][0] or 0
        for first in range(0, last + 1, _BATCH):
            rows = self.database.rows(
                f"SELECT key {of_run} AND start < ? ORDER BY start", self.id, first, first + _BATCH
            )
            yield from (key for (key,) in rows)

    def outcomes(self, keys: Sequence[str]) -> dict[str, StoredOutcome]:
        """Return the outcomes of those of these tasks that are finished, by key."""
        query = "SELECT key, outcome FROM ledger_tasks WHERE key IN ({rows}) AND run = ? AND outcome IS NOT NULL"
        return {
            key: StoredOutcome.loads(text) for key, text in self.database.with_rows(query, [[k] for k in keys], self.id)
        }

    def counts(self) -> Counts:
        found = dict(
            self.database.rows("SELECT state, COUNT(*) FROM ledger_tasks WHERE run = ? GROUP BY state", self.id)
        )
        return Counts(*(found.get(state, 0) for state in (WAITING, DONE, FAILED)))

    def due(self) -> int:
        query = f"SELECT COUNT(*) {_QUEUE} AND due <= ?"
        return int(self.database.rows(query, self.id, time.time())[0][0])

    def release(self) -> None:
        """Take back every claim, when it is known that no worker is alive."""
        self._update("due = 0, claims = 0", f"state = {WAITING} AND claims > 0")

    def retry_failed(self) -> None:
        """Queue again the pages that failed, were not recognised or were skipped."""
        afresh = f"state = {WAITING}, due = 0, attempts = 0, claims = 0, repeat = NULL, outcome = NULL"
        self._update(afresh, f"state IN ({FAILED}, {SKIPPED})")

    def mark_for_retry(self, keys: Sequence[str]) -> None:
        """Have a resumed run fetch these pages again, although each seemed whole to its worker."""
        with self.database.transaction(self.id):
            for key in keys:
                self._update(f"state = {FAILED}", f"key = ? AND state = {DONE}", key)

    def abandon(self) -> None:
        """Mark the tasks that still wait as skipped."""
        with self.database.transaction(self.id):
            self._update(f"state = {SKIPPED}", f"state = {WAITING}")

    def delete(self) -> None:
        with self.database.transaction(self.id):
            self.database.rows("DELETE FROM ledger_tasks WHERE run = ?", self.id)
            self.database.rows("DELETE FROM ledger_runs WHERE id = ?", self.id)

    def _update(self, change: str, condition: str, *values: Any) -> None:
        self.database.rows(f"UPDATE ledger_tasks SET {change} WHERE {condition} AND run = ?", *values, self.id)

    def _add(self, tasks: Iterable[tuple[Task, int | None, int]]) -> None:
        rows = [
            (
                self.id,
                task.key,
                task.dumps(),
                start,
                int(task.via not in ("next", "link")),
                task.seed,
                task.depth,
                place,
            )
            for task, start, place in tasks
        ]
        self.database.with_rows(_INSERT, rows)

    def _settle(self, outcomes: list[TaskOutcome]) -> None:
        rows = [(o.task.key, FAILED if o.failed else DONE, self._cut_if_repeated(o), o.dumps()) for o in outcomes]
        fresh = {key for (key,) in self.database.with_rows(_SETTLE, rows, self.id)}
        led_to = (enumerate(o.onward + o.details) for o in outcomes if o.task.key in fresh)
        self._add((task, None, place) for tasks in led_to for place, task in tasks)

    def _cut_if_repeated(self, outcome: TaskOutcome) -> str | None:
        """Drop the next page of one that repeats an earlier page of its list, and return the page's digest.

        A site may give the same records for ever, each time under a new address.
        """
        last = outcome.pages[-1].digest if outcome.pages else ""
        task = outcome.task
        if not last or not outcome.next_page or (task.link and not task.chain):
            return None
        repeat = digest([task.link + task.chain, last])
        if self.database.rows("SELECT 1 FROM ledger_tasks WHERE run = ? AND repeat = ? LIMIT 1", self.id, repeat):
            outcome.onward = [task for task in outcome.onward if task.via != "next"]
        return repeat
