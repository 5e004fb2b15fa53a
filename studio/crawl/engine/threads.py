"""Threads that visit a run's pages, for a run on this computer and for a cluster's worker alike."""

import queue
import threading
import time
from collections.abc import Iterator
from contextlib import suppress

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import Task, TaskOutcome
from studio.crawl.limits import CONCURRENCY

_FOR_EVER = 1e9  # Threads do not die alone, and a resumed run takes its claims back.
_SEVERAL_HOSTS = 16  # Threads, where a run starts on more than one host.
_TASKS_PER_THREAD = 4  # Claimed at once where no other worker wants them, which saves transactions.


class VisitorThreads:
    """The threads only visit. The thread that owns this object claims their tasks and commits their outcomes."""

    def __init__(self, frontier: Frontier, visitor: Visitor, size: int, lease: float, backlog: int = 0) -> None:
        """`size` threads hold their tasks for `lease` seconds, and `backlog` more tasks may wait for them."""
        self._frontier, self._visitor = frontier, visitor
        self._size, self._lease, self._backlog = size, lease, backlog
        self.claimed: dict[str, Task] = {}
        self._waiting: queue.SimpleQueue[Task | None] = queue.SimpleQueue()
        self._outcomes: queue.SimpleQueue[TaskOutcome | BaseException] = queue.SimpleQueue()
        self._started = 0

    @classmethod
    def alone(cls, frontier: Frontier, visitor: Visitor) -> "VisitorThreads":
        """Return the threads of a run that has no other workers."""
        hosts = {source.split("/")[2] for source in frontier.job.sources if "://" in source}
        per_host = frontier.job.options.concurrency or CONCURRENCY
        size = max(per_host, min(per_host * len(hosts), _SEVERAL_HOSTS))
        return cls(frontier, visitor, size, _FOR_EVER, backlog=(_TASKS_PER_THREAD - 1) * size)

    def claim(self) -> None:
        """Hand tasks that are due to the threads, once there is room for more than half of the backlog."""
        room = self._size + self._backlog - len(self.claimed)
        if room > self._backlog // 2:
            for task in self._frontier.claim(room, self._lease, self._visitor.has_session):
                if task.key not in self.claimed:  # Otherwise its lease ran out while it was being visited.
                    self.claimed[task.key] = task
                    self._waiting.put(task)
        while self._started < min(len(self.claimed), self._size):
            threading.Thread(target=self._work, name="visitor", daemon=True).start()
            self._started += 1

    def commit(self, seconds: float) -> None:
        """Commit the outcomes that have come in, waiting so long for the first."""
        if outcomes := list(self._arrived(seconds)):
            self._frontier.commit(outcomes)

    def close(self) -> None:
        """Drop the tasks that no thread has begun, and let each thread end after its own."""
        with suppress(queue.Empty):
            while True:
                self._waiting.get_nowait()
        for _ in range(self._started):
            self._waiting.put(None)

    def _arrived(self, seconds: float) -> Iterator[TaskOutcome]:
        """Yield the outcomes. While every thread has another task, more are awaited, to share one transaction."""
        deadline = time.monotonic() + seconds
        with suppress(queue.Empty):
            arrival = self._outcomes.get(timeout=seconds)
            while True:
                if isinstance(arrival, BaseException):
                    raise arrival
                del self.claimed[arrival.task.key]
                yield arrival
                is_busy = self._waiting.qsize() > self._size
                arrival = self._outcomes.get(block=is_busy, timeout=max(deadline - time.monotonic(), 0))

    def _work(self) -> None:
        while task := self._waiting.get():
            try:
                self._outcomes.put(self._visitor.visit(task))
            except BaseException as error:
                self._outcomes.put(error)
