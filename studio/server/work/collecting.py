"""A run from its ledger to its stored records. Alone, this process reads the pages too; in a cluster, workers do."""

import threading
from contextlib import closing, suppress

from studio.crawl.frontier.database import Database
from studio.crawl.frontier.store import Ledger
from studio.crawl.run import Run, Stopped
from studio.errors import StudioError
from studio.extract import Record
from studio.repository import tables
from studio.repository.claims import Claim
from studio.repository.limits import REVIEW_SECONDS
from studio.repository.policy import Policy
from studio.server.limits import RUN_RECORDS
from studio.server.work.bench import Bench
from studio.server.work.jobs import Order, fields_of, is_verified, job_for
from studio.server.work.lane import Lane
from studio.server.work.ledgers import existing
from studio.server.work.observing import Observer, cut_short, observe_with_first_page
from studio.server.work.outages import riding_out
from studio.server.work.shifts import queue_of

TICK_SECONDS = 0.25
BATCH = 5000


def carry_out(bench: Bench, claim: Claim, lane: Lane | None = None) -> None:
    """A run that was interrupted goes on from its ledger, after the records that are already stored."""
    claims, policy = bench.repository.claims, bench.repository.policies.current()
    if (row := claims.run(claim.run_id)) is None:
        return
    with bench.ledgers.database_of(row.id) as database, suppress(Stopped):
        ledger, stored = _ledger(bench, claim, row, database, policy)
        observer, alone = Observer(ledger.job), not bench.settings.clustered
        visiting = bench.visiting(row.user_id, row.wrapper_id, policy) if alone else {}
        run = Run(ledger.job, ledger, work=alone, verify=lambda *_: observer, **visiting)
        _Collector(bench, claim, run, ledger, observer, stored).collect()
        observed = _observed(observer, row.id, lane) if is_verified(Order.of(row), ledger.job.wrapper) else None
        claims.finish(claim, observed, "" if row.origin == "check" else cut_short(run))


def _observed(observer: Observer, run_id: int, lane: Lane | None) -> str | None:
    if lane is None:
        return observer.observation()
    with suppress(StudioError):  # The records are whole, so the run is scored without its first page.
        return lane.call(observe_with_first_page, observer, run_id, doing="Ending a run", seconds=REVIEW_SECONDS)
    return observer.observation()


def _ledger(bench: Bench, claim: Claim, row: tables.Run, database: Database, policy: Policy) -> tuple[Ledger, int]:
    if ledger := existing(database, row.id):
        if not bench.settings.clustered:
            ledger.release()
        return ledger, row.records
    job = job_for(bench.repository, Order.of(row), policy)
    bench.repository.claims.write(claim, records=0, fields=fields_of(job))
    return Ledger.create(database, job, str(row.id)), 0


class _Collector:
    """A second thread stores records and progress, since the reading one may wait long for a page."""

    def __init__(self, bench: Bench, claim: Claim, run: Run, ledger: Ledger, observer: Observer, stored: int) -> None:
        self._bench, self._claim, self._run, self._ledger, self._observer = bench, claim, run, ledger, observer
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
            with riding_out():
                if self._bench.settings.clustered and self._ledger.due():
                    self._bench.queues.offer(queue_of(self._run.job), self._claim.run_id)
            if self._ended.wait(TICK_SECONDS):
                return
            with riding_out():
                self._store_progress()

    def _store_progress(self) -> None:
        done, known = self._run.progress()
        self._store(done, known - done)

    def _store(self, pages: int, pending: int) -> None:
        problems, failures = list(self._observer.problems), self._run.tally.failed
        with self._lock:
            facts = {"pages": pages, "pending": pending, "failures": failures, "problems": problems}
            if not self._bench.repository.claims.write(self._claim, self._batch, self._stored, **facts):
                self._run.stop()
            self._stored, self._batch = self._stored + len(self._batch), []
