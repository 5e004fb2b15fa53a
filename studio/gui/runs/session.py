"""One run as the panel sees it. A thread of its own fills it, and the panel looks in from time to time."""

from collections.abc import Callable, Iterable
from contextlib import closing
from pathlib import Path
from typing import Any, Literal

from studio.crawl import (
    UNFINISHED,
    Frontier,
    Job,
    KeptRun,
    PageReport,
    Problem,
    Run,
    Stopped,
    Tally,
    open_frontier,
    path_of,
    read_records,
    read_reports,
    run_of,
    save_records,
)
from studio.crawl.limits import SHOWN_PROBLEMS, SHOWN_ROWS
from studio.fetch import Access
from studio.output import Column, Written, columns, flat_rows

State = Literal["running", "paused", "stopped", "finished"]


class Session:
    def __init__(self) -> None:
        self.state: State = "running"
        self.tally = Tally()
        self.outcome = UNFINISHED
        self.has_verdict_of_change = False
        self.heads: list[Column] = []
        self.rows: list[list[Any]] = []
        self.row_count = 0  # Also of those that are not shown. A record with an inner list makes several.
        self.problems: list[Problem] = []
        self.faults: list[str] = []  # Of the history and of notices, which do not fail the run.
        self.unrecognised: str | None = None  # The first such list page.
        self.path: Path | None = None  # Of its frontier.
        self.name = ""
        self._run: Run | None = None
        self._stopping = False
        self._is_saved = False  # Whether a table may hold its rows already.

    @property
    def is_going(self) -> bool:
        return self.state in ("running", "paused")

    @property
    def is_incomplete(self) -> bool:
        return bool(self.tally.failed) or (self.state == "finished" and not self.outcome.complete)

    @property
    def can_resume(self) -> bool:
        """Whether it has ended, and fetching some pages again could complete it."""
        return bool(self.path) and not self.is_going and self.outcome.may_mend

    def perform(self, make_frontier: Callable[[], Frontier], access: Access) -> None:
        """Make the run. This blocks until it ends."""
        finished = False
        try:
            with run_of(frontier := make_frontier(), access=access) as run, closing(run.pages()) as reports:
                self.tally, self._run = run.tally, run
                self._obey()
                self._take(frontier, reports)
            self.has_verdict_of_change = run.verification.shows_change
            self.faults = list(filter(None, [run.versioning.fault, *run.notice_faults]))
            self.outcome, finished = run.outcome, True
        except Stopped:
            pass
        finally:
            self._run, self.state = None, "finished" if finished else "stopped"

    def load(self, kept: KeptRun) -> None:
        """Read what an earlier run has, and fetch nothing."""

        def counted(frontier: Frontier) -> Iterable[PageReport]:
            for report in read_reports(frontier):
                self.tally.add(report)
                yield report

        try:
            with closing((frontier := open_frontier(kept.path)).database):
                self._take(frontier, counted(frontier))
            self.outcome, self._is_saved = kept.outcome, True
        finally:
            self.state = "finished" if kept.tally else "stopped"

    def export(self, target: Path) -> Written:
        """Save all of its records, from the frontier: the table may show only the first."""
        with closing((frontier := open_frontier(self.path or Path())).database):
            records = read_records(frontier)
            written = save_records(records, frontier.job, target, lambda: self.outcome.complete, again=self._is_saved)
        self._is_saved = True
        return written

    def progress(self) -> tuple[int, int]:
        return run.progress() if (run := self._run) else (0, 0)

    def set_paused(self, paused: bool) -> None:
        if self.is_going:
            self.state = "paused" if paused else "running"
            self._obey()

    def stop(self) -> None:
        self._stopping = True
        self._obey()

    def _obey(self) -> None:
        if run := self._run:
            (run.stop if self._stopping else run.pause if self.state == "paused" else run.proceed)()

    def _take(self, frontier: Frontier, reports: Iterable[PageReport]) -> None:
        job: Job = frontier.job
        self.path, self.name, self.heads = path_of(frontier), job.wrapper.name, columns(job.bucket, job.raw)
        for report in reports:
            rows = list(flat_rows(report.records, job.bucket))
            self.row_count += len(rows)
            if len(self.rows) < SHOWN_ROWS:
                self.rows += rows
            if report.status == "unrecognised":
                self.unrecognised = self.unrecognised or report.address
            self.problems += report.problems[: max(0, SHOWN_PROBLEMS - len(self.problems))]
