"""Hands every run's query and results to verification, whose own faults never fail the run."""

from __future__ import annotations

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from studio.crawl.outcome.run_outcome import Cause, RunOutcome
from studio.crawl.plan.job import Job
from studio.crawl.results.filtering import early_filter
from studio.crawl.results.notifying import tell_of_verdict
from studio.crawl.results.reports import PageReport
from studio.extract import Record
from studio.model import StopReason, own_properties
from studio.page import Page

if TYPE_CHECKING:
    from studio.verify import Recorder, Verdict

_OTHER_CONTENT = {"fill": 50, "shape": 1, "layout": 40}  # The lowest scores that a change of content alone explains.


class Verification:
    """Records one run in its wrapper's history. `verify` may be a maker of recorders, called as `Recorder` is."""

    def __init__(self, job: Job, verify: bool | Callable[..., Any]) -> None:
        self.verdict: Verdict | None = None
        self.fault = ""
        self.notice_faults: list[str] = []
        self._job = job
        self._wrapper, self._started, self._is_local = job.wrapper, time.time(), verify is True
        self._recorder: Recorder | None = None
        self._is_wanted, self._listed = early_filter(job), {prop.name for prop in own_properties(job.wrapper)}
        if verify is True:
            from studio.verify import recording

            verify = recording.Recorder
        if verify:
            self._recorder = verify(job.wrapper, job.query)

    @property
    def is_on(self) -> bool:
        return self._recorder is not None

    def see(self, page: Page) -> None:
        if self._recorder:
            self._recorder.see(page)

    def add(self, report: PageReport) -> None:
        if self._recorder:
            warnings = sum(problem.status == "warning" for problem in report.problems)
            self._recorder.add(
                report.status,
                report.records if self._is_wanted is bool else list(map(self._as_read, report.records)),
                count=report.count,
                url=report.address,
                depth=report.depth,
                problems=warnings,
                excuse="outage" if report.end is StopReason.CUT_PAGE else report.excuse,
                lost_columns=bool(report.lost_columns),
            )
            for address, status in report.details:
                self._recorder.add(status, url=address, depth=report.depth, followed=True)

    def _as_read(self, record: Record) -> Record:
        """Return the record without the values of spared detail pages, which must not count as missing."""
        return record if self._is_wanted(record) else {name: record[name] for name in record if name in self._listed}

    def finish(self) -> None:
        try:
            self.verdict = self._recorder.finish() if self._recorder else None
            if self._is_local and self.verdict and self.verdict.alarming:
                self.notice_faults = tell_of_verdict(self._job, self.verdict)
        except Exception as error:  # The records are read by now, and must not be lost to a damaged store.
            self.fault = f"the run could not be verified: {error}"

    @property
    def warning(self) -> str:
        """What the user should hear of besides the run's outcome, such as a change that earlier runs showed."""
        return str(self.verdict) if self.verdict and self.verdict.alarming and not self.shows_change else self.fault

    @property
    def shows_change(self) -> bool:
        return proves_change(self.own_verdict)

    @property
    def own_verdict(self) -> Verdict | None:
        """The verdict, unless this run showed nothing and so left an earlier run's standing."""
        judged = self.verdict.run if self.verdict else None
        return self.verdict if judged and judged.time >= self._started else None

    def ignored_columns(self) -> tuple[str, ...]:
        """Return the properties that this computer's settings exempt from checks."""
        from studio.verify import Store, key_of

        if not self._is_local or self.fault:
            return ()
        return Store().settings(key_of(self._wrapper)).ignore


def proves_change(verdict: Verdict | None) -> bool:
    """Return whether the verdict is of a change that other content on the same site would not explain.

    Another category or product may well have longer texts, or lack a value. Where only that is found, and no earlier
    run read the same addresses, the verdict is told but leaves the run complete.
    """
    if verdict is None or verdict.run is None or verdict.state != "changed":
        return False
    run = verdict.run
    is_repeated_query, has_misfits = "count" in run.scores, 2 * run.problems > run.count
    is_beyond_content = any(score.value < _OTHER_CONTENT.get(test, 100) for test, score in run.scores.items())
    return is_repeated_query or has_misfits or is_beyond_content


def with_verdict(outcome: RunOutcome, verdict: Verdict | None) -> RunOutcome:
    """Return the outcome, made incomplete if the verdict on the same run is that the site has changed."""
    if verdict is None or not proves_change(verdict):
        return outcome
    return outcome.with_reason(Cause.SITE_CHANGED, f"The site has changed: {'; '.join(verdict.reasons)}.")
