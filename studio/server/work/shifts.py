"""A cluster's worker on one run, for a few seconds: it claims pages from the ledger, visits them and commits them."""

import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.store import Ledger
from studio.crawl.frontier.tasks import Outcome, Task
from studio.crawl.plan.job import Job
from studio.repository.tables import Run
from studio.server.work.bench import Bench
from studio.server.work.ledgers import existing

SHIFT_SECONDS = 10  # After which other runs get their turn.
LEASE_SECONDS = 8  # After which the pages of a worker that has died go to another.
RENEW_SECONDS = 1
KEPT_VISITORS = 4


def queue_of(job: Job) -> str:
    return "browser" if job.uses_browser else "pages"


def work_shift(bench: Bench, run_id: int) -> None:
    row = bench.repository.claims.run(run_id)
    with bench.ledgers.database_of(run_id) as database:
        if row and row.state == "running" and (ledger := existing(database, run_id)):
            visitor = _visitor(bench, row, ledger)
            _Shift(bench, run_id, ledger, visitor).work()
            if ledger.due():
                bench.queues.offer(queue_of(visitor.job), run_id)
    bench.tidy()


def _visitor(bench: Bench, row: Run, ledger: Ledger) -> Visitor:
    if row.id not in bench.visitors:
        if len(bench.visitors) >= KEPT_VISITORS:
            bench.visitors.pop(next(iter(bench.visitors))).close()
        policy = bench.repository.policies.current()
        visitor = bench.visitors[row.id] = Visitor(ledger.job, **bench.visiting(row.user_id, row.wrapper_id, policy))
        visitor.harvester.on_page = partial(bench.repository.observations.keep_page, row.id)
    return bench.visitors[row.id]


class _Shift:
    def __init__(self, bench: Bench, run_id: int, ledger: Ledger, visitor: Visitor) -> None:
        self._bench, self._run_id, self._ledger, self._visitor = bench, run_id, ledger, visitor
        self._most = min(bench.settings.concurrency, visitor.job.options.concurrency or 1)
        self._flying: dict[Future[Outcome], Task] = {}
        self._renewed = time.monotonic()

    def work(self) -> None:
        end = time.monotonic() + SHIFT_SECONDS
        with ThreadPoolExecutor(self._most) as threads:
            self._claim(threads)
            if len(self._flying) == self._most:  # There may be enough for another worker too.
                self._bench.queues.offer(queue_of(self._visitor.job), self._run_id)
            while self._flying and self._renew():
                arrived = wait(self._flying, RENEW_SECONDS, FIRST_COMPLETED).done
                if arrived:
                    self._ledger.commit([future.result() for future in arrived])
                self._flying = {future: task for future, task in self._flying.items() if future not in arrived}
                if time.monotonic() < end:
                    self._claim(threads)

    def _claim(self, threads: ThreadPoolExecutor) -> None:
        if free := self._most - len(self._flying):
            for task in self._ledger.claim(free, LEASE_SECONDS):
                self._flying[threads.submit(self._visitor.visit, task)] = task

    def _renew(self) -> bool:
        """False once the run has ended, when the requests under way are cut off."""
        if time.monotonic() - self._renewed < RENEW_SECONDS:
            return True
        self._renewed = time.monotonic()
        self._ledger.renew(self._flying.values(), LEASE_SECONDS)
        self._bench.tidy()
        return self._run_id in self._bench.visitors
