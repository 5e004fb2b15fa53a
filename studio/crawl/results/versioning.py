"""Records a run as a version of its dataset. A fault of the history never fails the run."""

from collections.abc import Iterator
from contextlib import contextmanager

from studio.crawl.plan.job import Job
from studio.crawl.results.reports import PageReport
from studio.crawl.results.unchanged_rows import UnchangedRows
from studio.datasets import DatasetStore, Layout, Recording, Version, owner_of
from studio.model import replace_tokens

History = tuple[DatasetStore, str]  # A store, and the owner of the wrapper's datasets in it.
_SHORTEST_SECRET = 6  # A shorter one would also be found in ordinary values.


class Versioning:
    def __init__(self, job: Job, history: History | bool) -> None:
        """`history` is True for this computer's."""
        self._job, self._recording = job, None
        self._unchanged: UnchangedRows | None = None
        self.version: Version | None = None
        self.fault = ""
        if history:
            self._store, owner = (DatasetStore(), owner_of(job.wrapper)) if history is True else history
            further = {name: getattr(job.options, name) for name in ("bucket", "unique", "accept_first")}
            query = job.query | {name: value for name, value in further.items() if value}
            self._recording = Recording(self._store, owner, query, Layout.of(job.bucket, job.raw), _tokens(job))

    def add(self, report: PageReport) -> None:
        if recording := self._recording:
            with self._guarded():
                recording.drifting |= report.drifting
                if report.lines is None:
                    recording.add(report.records)
                else:
                    recording.add_lines(report.lines)

    def unchanged_rows(self) -> UnchangedRows | None:
        """Return the last version's rows for a quick run, if the same rules read their details."""
        job, recording = self._job, self._recording
        if recording and job.options.quick and job.leads_on and len(job.wrappers) == 1:
            with self._guarded():
                last = recording.previous()
                if last and (last.layout, last.downloads) == (recording.layout, job.downloads):
                    self._unchanged = UnchangedRows(job, last, self._store.records(last))
        return self._unchanged

    @property
    def notes(self) -> tuple[str, ...]:
        """What a quick run says of itself."""
        if not (self._job.options.quick and self._job.leads_on):
            return ()
        if self._unchanged:
            return (self._unchanged.note,)
        return ("Not a quick run: no complete run with these rules is kept, so all details were fetched.",)

    def commit(self, run_id: str) -> None:
        if recording := self._recording:
            is_quick = bool(self._unchanged and self._unchanged.reused)
            with self._guarded():
                facts = {"run": run_id, "is_quick": is_quick, "downloads": self._job.downloads}
                self.version = recording.commit(self._job.options.identity, **facts)
            self._recording = None

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:  # The records must not be lost to a full disk or a damaged store.
            self._recording, self.fault = None, f"This run is not in the history of changes: {error}"


def _tokens(job: Job) -> set[str]:
    """Return the secrets in the run's addresses, which a site may repeat in its links."""
    found: set[str] = set()

    def note(name: str, token: str) -> str:
        found.add(token)
        return token

    for source in job.sources[:100]:
        replace_tokens(source, note)
    return {token for token in found if len(token) >= _SHORTEST_SECRET}
