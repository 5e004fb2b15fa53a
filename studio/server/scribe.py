"""Keeps API queries as runs, some at a time and after their callers have been answered."""

import threading
from dataclasses import asdict
from queue import SimpleQueue
from time import time

from studio.crawl import Job
from studio.repository.claims import Claims, Ended
from studio.repository.runs import ending_of
from studio.repository.tables import Run
from studio.server.work.answering import Answer
from studio.server.work.jobs import Order, fields_of
from studio.server.work.judging import limit_message
from studio.server.work.outages import log_and_continue

BATCH_SECONDS = 0.5


class Scribe:
    def __init__(self, claims: Claims) -> None:
        self._claims, self._closed = claims, threading.Event()
        self._waiting: SimpleQueue[tuple[Order, Job, Answer, float, float]] = SimpleQueue()
        self._thread = threading.Thread(target=self._write, daemon=True)
        self._thread.start()

    def keep(self, order: Order, job: Job, found: Answer, started: float) -> None:
        self._waiting.put((order, job, found, started, time()))

    def close(self) -> None:
        self._closed.set()
        self._thread.join()

    def _write(self) -> None:
        last = False
        while not last:
            last = self._closed.wait(BATCH_SECONDS)
            with log_and_continue():
                if batch := [_ended(*self._waiting.get()) for _ in range(self._waiting.qsize())]:
                    self._claims.log(batch)


def _ended(order: Order, job: Job, found: Answer, started: float, finished: float) -> Ended:
    run = Run(user_id=order.user.id, wrapper_id=order.entry.id, version=order.version, **asdict(order.ask))
    run.origin, run.state, run.browser, run.fields = "query", "done", False, fields_of(job)
    run.created, run.started, run.finished = started, started, finished
    run.pages, run.records, run.failures = found.pages, len(found.records), found.failures
    run.problems, run.message = found.problems, limit_message(found.outcome)
    run.stored_outcome, run.ending = found.outcome.to_json(), ending_of(found.outcome, run.records)
    run.log = found.log
    return Ended(run, found.records, found.observed)
