"""A run, as the window, the command line, Python and the server all make it."""

from __future__ import annotations

import os
import threading
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from studio.crawl.engine.saved_pages import is_saved_run, saved_reports
from studio.crawl.outcome.audit import Audit
from studio.crawl.outcome.run_outcome import UNFINISHED, RunOutcome
from studio.crawl.plan.job import Job
from studio.crawl.plan.starts import saved_pages
from studio.crawl.results.filtering import RecordFilter
from studio.crawl.results.notifying import tell_of_run
from studio.crawl.results.reports import PageReport, Tally
from studio.crawl.results.run_formats import with_run_formats
from studio.crawl.results.saving import query_digest, save_records
from studio.crawl.results.verification import Verification, with_verdict
from studio.crawl.results.versioning import History, Versioning
from studio.errors import StudioError
from studio.extract import Record
from studio.files import PathLike
from studio.model import StopReason
from studio.output import Written, write_lines
from studio.page import Page

if TYPE_CHECKING:
    from studio.crawl.frontier.store import Frontier
    from studio.datasets import TableUpdate, Version
    from studio.fetch import ResponseCache

_POLL_SECONDS = 0.05


class Stopped(StudioError):
    """The run was told to stop."""


class Run:
    """Carries a job out while it is iterated over, and gives its records, tally and outcome.

    With `work=False` it only reads what workers elsewhere commit. With a `history`, or True for this computer's,
    `settle` stores a complete run as a version of its dataset. With this computer's, it also sends the notices.
    Further arguments are the `Visitor`'s: access, policy, limiter and fetcher.
    """

    def __init__(
        self,
        job: Job,
        frontier: Frontier | None = None,
        *,
        work: bool = True,
        verify: bool | Callable[..., Any] = True,
        may_spawn: bool = False,
        history: History | bool = False,
        **visiting: Any,
    ) -> None:
        self.job, self.frontier, self.tally = job, frontier, Tally()
        self.verification = Verification(job, verify)
        self.versioning = Versioning(job, history)
        self.update: TableUpdate | None = None  # Set by `save`.
        self._cache: ResponseCache | None = None
        self.audit = Audit(job)
        self.outcome = UNFINISHED  # Until `pages` has given its last.
        self.written: Written | None = None  # Set by `save`.
        self.resumed: float | None = None
        self.on_start: Callable[[], None] | None = None  # Called once any processes are forked, so threads are safe.
        self._work, self._may_spawn, self._visiting = work, may_spawn, visiting
        self._filter = RecordFilter(job, frontier.id if frontier else os.urandom(8).hex())
        self._stopping, self._going = threading.Event(), threading.Event()
        self._going.set()
        self._saved = 0
        self._owes_notices = history is True
        self.notice_faults: list[str] = []  # A sentence for each notice that did not arrive.

    def __iter__(self) -> Iterator[Record]:
        with closing(self.pages()) as reports:
            for report in reports:
                yield from report.records
        self.settle()

    def pages(self, as_lines: bool = False) -> Generator[PageReport, None, None]:
        """Yield a report for each list page in order. Call `settle` once the records are safe.

        `as_lines` allows `PageReport.lines`.
        """
        is_saved = not self.frontier and is_saved_run(self.job)
        with closing(self._from_files(as_lines) if is_saved else self._from_frontier()) as source:
            for report in with_run_formats(self._obeying(source)):
                if start := self.on_start:
                    self.on_start = None
                    start()
                if report:
                    yield self._filtered(report)
        self.verification.finish()
        self.notice_faults += self.verification.notice_faults
        outcome = self._decided()
        self.outcome = replace(outcome, notes=(*outcome.notes, *self.versioning.notes))
        if self.update:
            self.update.is_partial = bool(outcome.page_limit)

    def save(self, records: Iterable[Record], path: PathLike, update: bool = False) -> Written:
        """Write this run's records, as they come, to a file or database. An incomplete run replaces no earlier result.

        With `update`, a table keeps its rows and is brought up to date.
        """
        if update:
            from studio.datasets import TableUpdate

            self.update = TableUpdate(self.job.bucket, self.job.raw, self.job.options.identity, query_digest(self.job))
        is_resumed = self.resumed is not None
        self.written = save_records(
            records, self.job, path, lambda: self.outcome.complete, again=is_resumed, update=self.update
        )
        return self.written

    def save_lines(self, chunks: Iterable[bytes], path: PathLike) -> Written:
        """Like `save`, for records that are already encoded as JSON Lines."""
        self.written = write_lines(chunks, path, lambda: self.outcome.complete)
        return self.written

    @property
    def version(self) -> Version | None:
        """The version that `settle` has stored."""
        return self.versioning.version

    def settle(self) -> None:
        """Store a complete run as a version. Its records are no longer new, unless they went to a partial file."""
        if self.outcome.complete:
            self.versioning.commit(self.frontier.id if self.frontier else "")
        if self._owes_notices:
            self._owes_notices = False
            self.notice_faults += tell_of_run(self.job, self.outcome, self.tally.records, self.version)
        if self.written and self.written.diverted:
            return
        if self._filter.news:
            self._filter.news.settle(self.outcome.complete and not self.outcome.page_limit)

    def progress(self) -> tuple[int, int]:
        """Return the pages finished, and those known so far. Any thread may ask."""
        if not self.frontier:
            return self.tally.pages, self._saved
        counts = self.frontier.counts()
        return counts.done + counts.failed, sum(counts)

    def pause(self) -> None:
        self._going.clear()

    def proceed(self) -> None:
        self._going.set()

    def stop(self) -> None:
        self._stopping.set()

    def _obeying(self, reports: Iterator[PageReport | None]) -> Iterator[PageReport | None]:
        """The reports, with a halt before each while the run is paused. Raises Stopped once it is stopped."""
        for report in reports:
            self._obey()
            yield report

    def _obey(self) -> None:
        while not (self._stopping.is_set() or self._going.wait(0.1)):
            pass
        if self._stopping.is_set():
            raise Stopped("the run was stopped")

    def _decided(self) -> RunOutcome:
        ignored = self.verification.ignored_columns() if self.audit.has_lost_columns else ()
        return with_verdict(self.audit.outcome(ignored), self.verification.own_verdict)

    def _filtered(self, report: PageReport) -> PageReport:
        self.verification.add(report)
        self.audit.add(report)
        read, report.records = len(report.records), self._filter.dataset_records(report)
        self.versioning.add(report)
        if self.update:
            self.update.drifting |= report.drifting
        report.records = self._filter.new_ones(report.records, report)
        self.tally.left_out += read - len(report.records)
        self.tally.add(report)
        return report

    def _from_files(self, as_lines: bool) -> Generator[PageReport | None, None, None]:
        found = saved_pages(self.job.sources, self.job)
        paths = list(islice(found, self.job.options.max_pages))
        self._saved, has_more = len(paths), next(found, None) is not None
        reports = saved_reports(self.job, paths, self._may_spawn, as_lines and not self._filter.has_work)
        for number, report in enumerate(reports, 1):
            if number == 1 and self.verification.is_on:
                with suppress(StudioError):
                    self.verification.see(Page.from_file(report.address))
            if has_more and number == len(paths):
                report.end = StopReason.PAGE_LIMIT
            yield report

    def _from_frontier(self) -> Generator[PageReport | None, None, None]:
        from studio.crawl.frontier.database import Database
        from studio.crawl.frontier.store import Frontier
        from studio.crawl.results.reader import ResultReader

        frontier = self.frontier = self.frontier or Frontier.create(Database(), self.job)
        with ExitStack() as stack:
            advance = self._start_workers(frontier, stack) if self._work else lambda: self._stopping.wait(_POLL_SECONDS)
            for report in ResultReader(frontier).reports():
                if report and report.suspects:
                    frontier.mark_for_retry(report.suspects)
                if report and self._cache:
                    self._cache.forget(report.doubted_addresses)
                yield report
                if report is None:
                    advance()
        frontier.abandon()

    def _start_workers(self, frontier: Frontier, stack: ExitStack) -> Callable[[], object]:
        from studio.crawl.engine.threads import VisitorThreads
        from studio.crawl.engine.visitor import Visitor

        visitor = Visitor(self.job, **self._visiting)
        visitor.politeness.going, visitor.harvester.on_page = self._going, self.verification.see
        self._cache = visitor.http.cache
        if unchanged := self.versioning.unchanged_rows():
            visitor.harvester.complete_unchanged = unchanged.complete
        stack.callback(visitor.close)
        threads = stack.enter_context(closing(VisitorThreads.alone(frontier, visitor)))

        def advance() -> None:
            threads.claim()
            threads.commit(_POLL_SECONDS)

        return advance
