"""One decimal separator and one date order for each property of a run, whichever page shows it first."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator

from studio.crawl.limits import HELD_PAGES, HELD_RECORDS
from studio.crawl.results.reports import PageReport, Problem
from studio.errors import StudioError
from studio.extract import DRIFTING, decided, undecided_in
from studio.values import Formats, TypedColumn


def with_run_formats(reports: Iterable[PageReport | None]) -> Iterator[PageReport | None]:
    """Yield the reports in order, with every value decided. None, for a page that is not finished, passes at once.

    A run that is stopped or fails still gives the pages that were waiting.
    """
    queue = _FormatQueue()
    try:
        for report in reports:
            yield from queue.put(report) if report else [None]
    except (StudioError, KeyboardInterrupt):
        yield from queue.rest()
        raise
    yield from queue.rest()


class _FormatQueue:
    """Takes a run's pages in order, and gives them back in order with every value decided.

    A page with "1.499" waits, and those after it too, until a page proves its column's format, as "899,50" does.
    """

    def __init__(self) -> None:
        self._formats = Formats()
        self._held: deque[PageReport] = deque()
        self._held_records = 0
        self._awaited: set[TypedColumn] = set()
        self._given_up: set[TypedColumn] = set()

    def put(self, report: PageReport) -> Iterator[PageReport]:
        """The pages that are ready, now that this one is known."""
        self._note(report)
        self._held.append(report)
        self._held_records += report.count
        self._awaited.difference_update(self._formats.proven)
        if not self._awaited or len(self._held) > HELD_PAGES or self._held_records > HELD_RECORDS:
            yield from self.rest()

    def rest(self) -> Iterator[PageReport]:
        """All pages that wait, decided by what is known so far."""
        self._given_up |= self._awaited
        self._awaited, self._held_records = set(), 0
        while self._held:
            report = self._held.popleft()
            if report.has_undecided:
                self._decide(report)
            yield report

    def _decide(self, report: PageReport) -> None:
        """Give the page's records their values. Its own proof comes first, since a run may span several sites."""
        proofs = {(TypedColumn(*fields), form) for fields, form in report.formats if form and form != DRIFTING}
        counts = Counter(column for column, _ in proofs)
        own = {column: form for column, form in proofs if counts[column] == 1}

        def decide(column: TypedColumn, text: str) -> object:
            value, doubt = self._formats.decide(column, text, own.get(column))
            if doubt:
                report.problems.append(Problem(report.address, "warning", f"{column.name}: {doubt}"))
            return value

        report.records = decided(report.records, decide)

    def _note(self, report: PageReport) -> None:
        for fields, form in report.formats:
            column = TypedColumn(*fields)
            if form and form != DRIFTING and (warning := self._formats.add(column, form)):
                report.problems.append(Problem(report.address, "warning", f"{column.name}: {warning}"))
        if report.has_undecided:
            unclear = {column for column, text in undecided_in(report.records) if not column.evident_format(text)}
            self._awaited |= unclear - self._given_up
