"""One check of a watched site: the run, its results, and what it shows."""

import time
from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from studio.crawl import Cause, Run, Stopped
from studio.datasets import DatasetStore, Version
from studio.errors import StudioError
from studio.extract import Record
from studio.output import DATABASE, format_of
from studio.watching.preparing import job_of
from studio.watching.telling import is_new_fault, tell_of_failure
from studio.watching.watch import Health, LastChange, Status, Watch


class Check:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self._run: Run | None = None
        self._page_statuses: set[str] = set()
        self._is_stopping = False

    def perform(self) -> Status:
        """Make the run and return the watch's new status. Raises `Stopped` after `stop`."""
        try:
            status = self._settled(self._finished_run())
        except Stopped:
            raise
        except Exception as error:  # Nobody is looking, so whatever went wrong must show in the list.
            status = self._failed(str(error) if isinstance(error, StudioError) else f"{type(error).__name__}: {error}")
        told = status.told_health if status.is_retried else status.health
        return replace(status, checked=time.time(), told_health=told)

    def stop(self) -> None:
        """End the run, from any thread."""
        self._is_stopping = True
        if self._run:
            self._run.stop()

    def _finished_run(self) -> Run:
        destination = self.watch.destination
        self._run = run = Run(job_of(self.watch), history=True)
        if self._is_stopping:
            run.stop()
        with closing(self._records(run)) as records:
            if destination:
                run.save(records, destination, update=format_of(destination) in ("sqlite", DATABASE))
            else:
                deque(records, maxlen=0)
        return run

    def _records(self, run: Run) -> Generator[Record, None, None]:
        with closing(run.pages()) as reports:
            for report in reports:
                self._page_statuses.add(report.status)
                yield from report.records

    def _settled(self, run: Run) -> Status:
        """Store a complete run and send its notices. Of an incomplete one, `settle` only sends the notice."""
        before, health = self.watch.status, self._health_of(run)
        retries = before.retries + 1 if health is Health.UNREACHABLE else 0
        status = replace(before, health=health, reason=run.outcome.missing, retries=retries)
        if run.outcome.complete or is_new_fault(status):
            run.settle()
        if run.versioning.fault:
            return self._failed(run.versioning.fault)
        if run.version:
            change = _change_since(before.version, run.version)
            status = replace(status, version=run.version.number, last_change=change or before.last_change)
        if run.notice_faults or status.last_change != before.last_change:  # A quiet check leaves a fault standing.
            status = replace(status, notice_fault=" ".join(run.notice_faults))
        return status

    def _failed(self, reason: str) -> Status:
        status = replace(self.watch.status, health=Health.FAILED, reason=reason, retries=0)
        if is_new_fault(status):
            return replace(status, notice_fault=" ".join(tell_of_failure(self.watch, reason)))
        return status

    def _health_of(self, run: Run) -> Health:
        if run.outcome.complete:
            return Health.HEALTHY
        if self._page_statuses == {"failed"}:
            return Health.UNREACHABLE
        if Cause.SITE_CHANGED in run.outcome.causes or "unrecognised" in self._page_statuses:
            return Health.SITE_CHANGED
        return Health.INCOMPLETE


def _change_since(last_checked: int | None, version: Version) -> LastChange | None:
    """Compare with the last check's version, whatever other runs came between; else with the run before."""
    store = DatasetStore()
    earlier = [one for one in store.versions(version.owner, version.dataset) if one.number < version.number]
    if not earlier:
        return None
    since = next((one for one in earlier if one.number == last_checked), earlier[0])
    counts = version.counts if since is earlier[0] else store.changes(version, since).counts
    return LastChange(version.time, since.number, version.number, counts) if counts and any(counts) else None
