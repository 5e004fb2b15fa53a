"""A list on a linked page, from its first page to its end. It is judged as the run's own list is."""

from dataclasses import replace

from studio.crawl.frontier.tasks import PageResult, StoredOutcome
from studio.crawl.links.linked_lists import list_wrapper, main_list, rows_of
from studio.crawl.outcome.list_progress import ListProgress
from studio.crawl.results.reports import PageReport
from studio.extract import Record
from studio.model import Property, StopReason


class LinkedProgress:
    """Takes the tasks of one linked list in order. `report` then says how the list ended."""

    def __init__(self, link: Property) -> None:
        self._link, self._progress = link, ListProgress(list_wrapper(link), None)
        self._digests: set[str] = set()
        self._repeats = range(0)
        self.report = PageReport("", "ok", [], [])

    def enter(self, key: str) -> None:
        self._progress.enter(key)

    def admit(self, page: PageResult) -> bool:
        """Count the page, and return whether it is part of the list. Otherwise the list has ended before it."""
        rows = replace(page, records=rows_of(self._link, page.records))
        self.report.address = page.address
        self.report.end = self._progress.end_before(rows, is_repeat=page.digest in self._digests)
        if self.report.end:
            return False
        if page.digest:
            self._digests.add(page.digest)
        lost_before = self.report.lost_columns
        self._repeats = self._progress.add(rows, self.report)
        self.report.lost_columns = list(dict.fromkeys(lost_before + self.report.lost_columns))
        return True

    def without_repeats(self, values: Record) -> Record:
        """Return the latest page's values, less the rows that moved on to it from the page before."""
        rows = main_list(self._link)
        if not (rows and self._repeats and values):
            return values
        listed = values[rows.name]
        return values | {rows.name: listed[: self._repeats.start] + listed[self._repeats.stop :]}

    def next_key(self, stored: StoredOutcome) -> str | None:
        """Return the key of the task after this one; or None, and judge the end of the list."""
        following = next((key for key, via in stored.onward if via == "next"), None)
        report = self.report
        if following and not report.end and not self._progress.has_read(following):
            return following
        report.end = report.end or (StopReason.ALREADY_READ if following else stored.end)
        self._progress.close(report)
        if (report.size and report.size.is_short) or (report.end and report.end.is_fault):
            report.suspects += self._progress.last_keys
        return None
