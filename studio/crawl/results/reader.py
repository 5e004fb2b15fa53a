"""A frontier's results in their one order, whatever the order in which workers finished.

The reader walks from each start along the links that its pages gave, depth first, and takes each page once.
"""

from collections.abc import Generator, Iterator, Sequence
from itertools import islice
from typing import NamedTuple, TypeVar

from studio.crawl.frontier.disk_set import DiskSet
from studio.crawl.frontier.store import Frontier
from studio.crawl.frontier.tasks import PageResult, StoredOutcome, Via
from studio.crawl.links.details import completed, join, links_in
from studio.crawl.results.filtering import RecordFilter
from studio.crawl.results.reports import PageReport, Problem, problems_of
from studio.extract import Record
from studio.model import Property
from studio.model.shaping import file_field, finished_fields, own_properties
from studio.model.stop_reason import StopReason

T = TypeVar("T")
Waiting = Generator[None, None, T]  # Yields while the workers are not there yet.
_AHEAD = 16  # Outcomes that one query asks for.


class _Step(NamedTuple):
    key: str
    via: Via
    thread: str
    depth: int


class ResultReader:
    def __init__(self, frontier: Frontier) -> None:
        self._frontier, self._job = frontier, frontier.job
        self._downloads = self._job.options.download or ()
        self._visited, self._digests, self._told = DiskSet(), DiskSet(), DiskSet()
        self._ready: dict[str, StoredOutcome] = {}
        self._before: list[Record] = []
        self.complete = True  # False if the limit of pages cut the run short.

    def reports(self) -> Iterator[PageReport | None]:
        """None stands for: the next page is not finished, ask again later."""
        starts = (_Step(key, "start", key, 1) for key in self._frontier.starts())
        stack: list[_Step] = []
        left = self._job.options.max_pages or -1
        while left and (stack or (stack := list(islice(starts, 500))[::-1])):
            step = stack.pop()
            if not self._visited.add(step.key):
                continue
            settled = yield from self._settled(step.key, [ahead.key for ahead in stack[-_AHEAD:]])
            parts = settled.parts[:left] if left > 0 else settled.parts
            onward = [_onward(step, key, via, len(parts)) for key, via in settled.onward if key not in self._visited]
            stack += onward[::-1]
            for number, part in enumerate(parts):
                left -= 1
                report = yield from self._report(part, step._replace(depth=step.depth + number), settled)
                if not left and (stack or part is not settled.parts[-1] or next(starts, None)):
                    report.end = StopReason.PAGE_LIMIT
                elif part is settled.parts[-1]:
                    report.end = _end(report, settled, onward, step)
                self.complete &= report.end is not StopReason.PAGE_LIMIT
                yield report

    def _report(self, part: PageResult, step: _Step, settled: StoredOutcome) -> Waiting[PageReport]:
        report = PageReport.of(part)
        report.depth, report.keywords = step.depth, settled.keywords
        if part.digest and not self._digests.add(f"{step.thread} {part.digest}"):
            report.records, report.problems, report.end = [], [], StopReason.REPEATED_RECORDS
            return report
        if step.via == "start" and len(part.records) > 1 and part.records == self._before:
            report.problems.append(Problem(part.address, "warning", "has the same records as the address before it"))
        self._before = part.records
        yield from self._join(part, own_properties(self._job.wrappers[settled.wrapper]), report)
        if len(self._job.wrappers) > 1 or self._job.leads_on:
            report.records = [completed(record, self._job.bucket.children) for record in part.records]
        return report

    def _join(self, part: PageResult, properties: Sequence[Property], report: PageReport) -> Waiting[None]:
        """Put the values of its detail pages, and of theirs, into the part's records."""
        links = list(links_in(part.records, properties, self._downloads)) if part.followed else []
        for at, (link, key) in enumerate(zip(links, part.followed, strict=True)):
            values: Record = {}
            if key:
                detail = (yield from self._settled(key, part.followed[at + 1 : at + _AHEAD])).parts[0]
                if self._told.add(key):
                    report.details.append((detail.address, detail.status))
                    report.problems += problems_of(detail)
                yield from self._join(detail, link.prop.follow, report)
                values = detail.records[0] if detail.records else {}
            if link.download:
                join(link, {file_field(link.prop): values.get("file")})
            else:
                join(link, completed(values, finished_fields(link.prop.follow, self._downloads)))

    def _settled(self, key: str, ahead: list[str]) -> Waiting[StoredOutcome]:
        if len(self._ready) > 4 * _AHEAD:
            self._ready.clear()
        while key not in self._ready:
            self._ready |= self._frontier.settled([key, *(one for one in ahead if one not in self._ready)])
            if key not in self._ready:
                yield
        return self._ready.pop(key)


def _onward(step: _Step, key: str, via: Via, pages: int) -> _Step:
    """A page that a sitemap, a drop-down or another wrapper's clue gave starts a list of its own."""
    return _Step(key, via, key, 1) if via == "listed" else _Step(key, via, step.thread, step.depth + pages)


def _end(report: PageReport, settled: StoredOutcome, onward: list[_Step], step: _Step) -> StopReason | None:
    if any(ahead.via == "next" for ahead in onward):
        return None
    if report.end:
        return report.end if step.via != "clue" else None
    looping = any(via == "next" for _, via in settled.onward)
    return StopReason.ALREADY_READ if looping else settled.end


def read_reports(frontier: Frontier) -> Iterator[PageReport]:
    """The run's pages so far: those up to the first that is not finished."""
    record_filter = RecordFilter(frontier.job, frontier.id)
    for report in ResultReader(frontier).reports():
        if report is None:
            return
        report.records = record_filter.apply(report)
        yield report


def read_records(frontier: Frontier) -> Iterator[Record]:
    return (record for report in read_reports(frontier) for record in report.records)
