"""The workers of a run on this computer: threads that visit, while the reading thread alone writes the frontier."""

import queue
import threading
from collections.abc import Iterator
from contextlib import suppress

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import Task, TaskOutcome
from studio.crawl.limits import CONCURRENCY

_FOR_EVER = 1e9  # Threads do not die alone, and a resumed run takes its claims back.
_SEVERAL_HOSTS = 16  # Threads, where a run starts on more than one host.


class Workers:
    def __init__(self, frontier: Frontier, visitor: Visitor) -> None:
        self._frontier, self._visitor = frontier, visitor
        hosts = {source.split("/")[2] for source in frontier.job.sources if "://" in source}
        slots = frontier.job.options.concurrency or CONCURRENCY
        self._most = max(slots, min(slots * len(hosts), _SEVERAL_HOSTS))
        self._tasks: queue.SimpleQueue[Task | None] = queue.SimpleQueue()
        self._outcomes: queue.SimpleQueue[TaskOutcome | BaseException] = queue.SimpleQueue()
        self._threads = self._busy = 0

    def advance(self) -> None:
        """Hand out what is due, and commit what has come in, waiting a moment for the first."""
        if self._busy <= 2 * self._most:
            for task in self._frontier.claim(4 * self._most - self._busy, _FOR_EVER, self._visitor.has_session):
                self._tasks.put(task)
                self._busy += 1
        while self._threads < min(self._busy, self._most):
            threading.Thread(target=self._work, name="visitor", daemon=True).start()
            self._threads += 1
        if outcomes := list(self._arrived(0.05)):
            self._frontier.commit(outcomes)

    def close(self) -> None:
        with suppress(queue.Empty):
            while True:
                self._tasks.get_nowait()
        for _ in range(self._threads):
            self._tasks.put(None)
        self._visitor.close()

    def _arrived(self, seconds: float) -> Iterator[TaskOutcome]:
        with suppress(queue.Empty):
            arrival = self._outcomes.get(timeout=seconds)
            while True:
                if isinstance(arrival, BaseException):
                    raise arrival
                self._busy -= 1
                yield arrival
                arrival = self._outcomes.get_nowait()

    def _work(self) -> None:
        while task := self._tasks.get():
            try:
                self._outcomes.put(self._visitor.visit(task))
            except BaseException as error:
                self._outcomes.put(error)
