"""A cluster's worker on one run, for a few seconds: it claims pages from the frontier, visits and commits them."""

import time
from contextlib import closing
from functools import partial

from studio.crawl import Frontier, Job, Visitor, VisitorThreads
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
    """Work on the run for one slice of time, and offer what is left of it to any worker."""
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
        visitor = context.visitors[row.id] = Visitor(frontier.job, **context.visiting_for(row, policy))
        visitor.harvester.on_page = partial(context.repository.observations.keep_page, row.id)
    return context.visitors[row.id]


class _WorkSlice:
    def __init__(self, context: WorkerContext, run_id: int, frontier: Frontier, visitor: Visitor) -> None:
        self._context, self._run_id, self._frontier = context, run_id, frontier
        self._size = min(context.settings.concurrency, visitor.job.options.concurrency or 1)
        self._threads = VisitorThreads(frontier, visitor, self._size, LEASE_SECONDS)
        self._renewed = time.monotonic()

    def work(self) -> None:
        end = time.monotonic() + SLICE_SECONDS
        with closing(self._threads) as threads:
            threads.claim()
            if len(threads.claimed) == self._size:  # There may be enough for another worker too.
                self._context.queues.offer(queue_of(self._frontier.job), self._run_id)
            while threads.claimed and self._renew():
                threads.commit(RENEW_SECONDS)
                if time.monotonic() < end:
                    threads.claim()

    def _renew(self) -> bool:
        """Renew the leases when it is time. Return False once the run has ended, which cuts its requests off."""
        if time.monotonic() - self._renewed < RENEW_SECONDS:
            return True
        self._renewed = time.monotonic()
        self._frontier.renew(self._threads.claimed.values(), LEASE_SECONDS)
        self._context.tidy()
        return self._run_id in self._context.visitors
