"""A run from its frontier to its stored records. Alone, this process reads the pages too; in a cluster, workers do."""

import threading
from contextlib import closing, suppress
from dataclasses import replace

from studio.crawl import Database, Frontier, Run, RunOutcome, Stopped
from studio.errors import StudioError
from studio.extract import Record
from studio.repository import tables
from studio.repository.claims import Claim
from studio.repository.limits import REVIEW_SECONDS
from studio.repository.policy import Policy
from studio.server.limits import RUN_RECORDS
from studio.server.work.context import WorkerContext
from studio.server.work.frontiers import existing
from studio.server.work.jobs import Order, fields_of, is_verified, job_for
from studio.server.work.judging import limit_message, outcome_by_history, with_page_limit
from studio.server.work.observing import Observer, observe_with_first_page
from studio.server.work.outages import log_and_continue
from studio.server.work.process_pool import ProcessPool
from studio.server.work.slices import queue_of

TICK_SECONDS = 0.25
BATCH = 5000


def carry_out(context: WorkerContext, claim: Claim, pool: ProcessPool | None = None) -> None:
    """A run that was interrupted goes on from its frontier, after the records that are already stored."""
    claims, policy = context.repository.claims, context.repository.policies.current()
    if (row := claims.run(claim.run_id)) is None:
        return
    with context.frontiers.database_of(row.id) as database, suppress(Stopped):
        frontier, stored = _frontier(context, claim, row, database, policy)
        observer, alone = Observer(frontier.job), not context.settings.clustered
        visiting = context.visiting_for(row, policy) if alone else {}
        history = context.datasets.place_for(row) or False
        run = Run(frontier.job, frontier, work=alone, verify=lambda *_: observer, history=history, **visiting)
        _Collector(context, claim, run, frontier, observer, stored).collect()
        observed = _observed(observer, row.id, pool) if is_verified(Order.of(row), frontier.job.wrapper) else None
        outcome = outcome_by_history(run, context.history, row.wrapper_id, observed)
        run.outcome = with_page_limit(outcome, run.job, row.max_pages)
        if not claims.keep(claim):  # It was cancelled at the last moment.
            return
        outcome = _settled(context, row, run)
        message = "" if row.origin == "check" else limit_message(outcome)
        claims.finish(claim, observed, outcome, run.tally.records, message)


def _settled(context: WorkerContext, row: tables.Run, run: Run) -> RunOutcome:
    """Store a complete run as a version, and return its outcome with what the history has to say."""
    run.settle()
    if run.version:
        context.datasets.carry_links(row, run.version)
    notes = filter(None, (*run.outcome.notes, *run.versioning.notes, run.versioning.fault))
    return replace(run.outcome, notes=tuple(dict.fromkeys(notes)))


def _observed(observer: Observer, run_id: int, pool: ProcessPool | None) -> str | None:
    if pool is None:
        return observer.observation()
    with suppress(StudioError):  # The records are whole, so the run is scored without its first page.
        return pool.call(observe_with_first_page, observer, run_id, doing="Ending a run", seconds=REVIEW_SECONDS)
    return observer.observation()


def _frontier(
    context: WorkerContext, claim: Claim, row: tables.Run, database: Database, policy: Policy
) -> tuple[Frontier, int]:
    if frontier := existing(database, row.id):
        if not context.settings.clustered:
            frontier.release()
        if not row.stored_outcome:
            return frontier, row.records
        frontier.retry_failed()  # Its records are read out afresh, so that the new ones fall into their places.
        context.repository.claims.write(claim, records=0, stored_outcome=None)
        return frontier, 0
    job = job_for(context.repository, Order.of(row), policy)
    context.repository.claims.write(claim, records=0, stored_outcome=None, fields=fields_of(job))
    return Frontier.create(database, job, str(row.id)), 0


class _Collector:
    """A second thread stores records and progress, since the reading one may wait long for a page."""

    def __init__(
        self, context: WorkerContext, claim: Claim, run: Run, frontier: Frontier, observer: Observer, stored: int
    ) -> None:
        self._context, self._claim, self._run, self._frontier, self._observer = context, claim, run, frontier, observer
        self._stored = self._to_skip = stored
        self._batch: list[Record] = []
        self._lock, self._ended = threading.Lock(), threading.Event()

    def collect(self) -> None:
        ticker = threading.Thread(target=self._tick, daemon=True)
        ticker.start()
        try:
            with closing(self._run.pages()) as reports:
                for report in reports:
                    self._observer.note(report)
                    self._take(report.records)
        finally:
            self._ended.set()
            ticker.join()
            self._store(self._run.tally.pages, 0)
            self._context.repository.claims.write(self._claim, log=self._observer.log)

    def _take(self, records: list[Record]) -> None:
        if self._run.tally.records > RUN_RECORDS:
            raise StudioError(f"it gives more records than the limit of {RUN_RECORDS:,}")
        with self._lock:
            self._batch += records[self._to_skip :]
            self._to_skip = max(self._to_skip - len(records), 0)
        if len(self._batch) >= BATCH:
            self._store_progress()

    def _tick(self) -> None:
        while True:
            with log_and_continue():
                if self._context.settings.clustered and self._frontier.due():
                    self._context.queues.offer(queue_of(self._run.job), self._claim.run_id)
            if self._ended.wait(TICK_SECONDS):
                return
            with log_and_continue():
                self._store_progress()

    def _store_progress(self) -> None:
        done, known = self._run.progress()
        self._store(done, known - done)

    def _store(self, pages: int, pending: int) -> None:
        problems, failures = list(self._observer.problems), self._run.tally.failed
        with self._lock:
            facts = {"pages": pages, "pending": pending, "failures": failures, "problems": problems}
            if not self._context.repository.claims.write(self._claim, self._batch, self._stored, **facts):
                self._run.stop()
            self._stored, self._batch = self._stored + len(self._batch), []
