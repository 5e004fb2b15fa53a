"""A cluster's worker on one run, for a few seconds: it claims pages from the frontier, visits them and commits them."""

import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import partial

from studio.crawl.engine.visitor import Visitor
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import Task, TaskOutcome
from studio.crawl.plan.job import Job
from studio.repository.tables import Run
from studio.server.work.context import WorkerContext
from studio.server.work.frontiers import existing

SLICE_SECONDS = 10  # After which other runs get their turn.
LEASE_SECONDS = 8  # After which the pages of a worker that has died go to another.
RENEW_SECONDS = 1
KEPT_VISITORS = 4


def queue_of(job: Job) -> str:
    return "browser" if job.uses_browser else "pages"


def work_slice(context: WorkerContext, run_id: int) -> None:
    row = context.repository.claims.run(run_id)
    with context.frontiers.database_of(run_id) as database:
        if row and row.state == "running" and (frontier := existing(database, run_id)):
            visitor = _visitor(context, row, frontier)
            _WorkSlice(context, run_id, frontier, visitor).work()
            if frontier.due():
                context.queues.offer(queue_of(visitor.job), run_id)
    context.tidy()


def _visitor(context: WorkerContext, row: Run, frontier: Frontier) -> Visitor:
    if row.id not in context.visitors:
        if len(context.visitors) >= KEPT_VISITORS:
            context.visitors.pop(next(iter(context.visitors))).close()
        policy = context.repository.policies.current()
        visitor = context.visitors[row.id] = Visitor(
            frontier.job, **context.visiting(row.user_id, row.wrapper_id, policy)
        )
        visitor.harvester.on_page = partial(context.repository.observations.keep_page, row.id)
    return context.visitors[row.id]


class _WorkSlice:
    def __init__(self, context: WorkerContext, run_id: int, frontier: Frontier, visitor: Visitor) -> None:
        self._context, self._run_id, self._frontier, self._visitor = context, run_id, frontier, visitor
        self._most = min(context.settings.concurrency, visitor.job.options.concurrency or 1)
        self._flying: dict[Future[TaskOutcome], Task] = {}
        self._renewed = time.monotonic()

    def work(self) -> None:
        end = time.monotonic() + SLICE_SECONDS
        with ThreadPoolExecutor(self._most) as threads:
            self._claim(threads)
            if len(self._flying) == self._most:  # There may be enough for another worker too.
                self._context.queues.offer(queue_of(self._visitor.job), self._run_id)
            while self._flying and self._renew():
                arrived = wait(self._flying, RENEW_SECONDS, FIRST_COMPLETED).done
                if arrived:
                    self._frontier.commit([future.result() for future in arrived])
                self._flying = {future: task for future, task in self._flying.items() if future not in arrived}
                if time.monotonic() < end:
                    self._claim(threads)

    def _claim(self, threads: ThreadPoolExecutor) -> None:
        if free := self._most - len(self._flying):
            for task in self._frontier.claim(free, LEASE_SECONDS):
                self._flying[threads.submit(self._visitor.visit, task)] = task

    def _renew(self) -> bool:
        """False once the run has ended, when the requests under way are cut off."""
        if time.monotonic() - self._renewed < RENEW_SECONDS:
            return True
        self._renewed = time.monotonic()
        self._frontier.renew(self._flying.values(), LEASE_SECONDS)
        self._context.tidy()
        return self._run_id in self._context.visitors
