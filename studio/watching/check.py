"""One check of a watched site: the run, its results, and what it shows."""

import time
from collections import deque
from collections.abc import Generator
from contextlib import closing
from dataclasses import replace

from studio.crawl import Cause, Run, Stopped
from studio.datasets import Counts, DatasetStore, Version
from studio.errors import StudioError
from studio.extract import Record
from studio.output import DATABASE, format_of
from studio.watching.preparing import job_of
from studio.watching.watch import Health, Status, Watch


class Check:
    def __init__(self, watch: Watch) -> None:
        self.watch = watch
        self.counts = Counts()  # Since the last complete check, whatever other runs came between.
        self._run: Run | None = None
        self._page_statuses: set[str] = set()
        self._is_stopping = False

    def perform(self) -> Status:
        """Make the run and return the watch's new status. Raises `Stopped` after `stop`."""
        try:
            status = self._status_after(self._finished_run())
        except Stopped:
            raise
        except Exception as error:  # Nobody is looking, so whatever went wrong must show in the list.
            reason = str(error) if isinstance(error, StudioError) else f"{type(error).__name__}: {error}"
            status = replace(self.watch.status, health=Health.FAILED, reason=reason, retries=0)
        return replace(status, checked=time.time())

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
        run.settle()
        return run

    def _records(self, run: Run) -> Generator[Record, None, None]:
        with closing(run.pages()) as reports:
            for report in reports:
                self._page_statuses.add(report.status)
                yield from report.records

    def _status_after(self, run: Run) -> Status:
        before, health = self.watch.status, self._health_of(run)
        retries = before.retries + 1 if health is Health.UNREACHABLE else 0
        status = replace(before, health=health, reason=run.outcome.missing, retries=retries)
        if run.versioning.fault:
            return replace(status, health=Health.FAILED, reason=run.versioning.fault)
        if run.version is None:
            return status
        self.counts = self._counts(run.version)
        status = replace(status, version=run.version.number)
        return replace(status, changed=run.version.time, counts=self.counts) if any(self.counts) else status

    def _counts(self, version: Version) -> Counts:
        store = DatasetStore()
        earlier = (one for one in store.versions(version.owner, version.dataset) if one.number < version.number)
        since = next((one for one in earlier if one.number == self.watch.status.version), None)
        return store.changes(version, since).counts

    def _health_of(self, run: Run) -> Health:
        if run.outcome.complete:
            return Health.HEALTHY
        if self._page_statuses == {"failed"}:
            return Health.UNREACHABLE
        if Cause.SITE_CHANGED in run.outcome.causes or "unrecognised" in self._page_statuses:
            return Health.SITE_CHANGED
        return Health.INCOMPLETE
