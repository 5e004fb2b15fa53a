"""One list, from its first page to its end: which rows to give, and whether the end is a true one."""

import re
from collections import deque
from urllib.parse import urlsplit

from studio.crawl.frontier.disk_set import DiskSet
from studio.crawl.frontier.tasks import PageResult
from studio.crawl.outcome.lost_columns import LostColumns
from studio.crawl.outcome.shifted_rows import ShiftedRows
from studio.crawl.outcome.site_account import ListSize, SiteAccount
from studio.crawl.plan.job import has_paging
from studio.crawl.results.reports import PageReport
from studio.extract import Record
from studio.lazy import lazy_regex
from studio.model import Property, StopReason, Wrapper

_INDEX_FILE = lazy_regex(r"(?:index|default|home)(?:\.\w+)?$", re.IGNORECASE)
_COMPARED_ROWS = 100
_DOUBTFUL_ENDS = {  # Each is a fault, unless the site's numbers show that it was only this end.
    StopReason.REDIRECTED: StopReason.REPEATED_RECORDS,
    StopReason.SCRIPTED_LINK: StopReason.NO_NEXT_LINK,
}


class ListProgress:
    """Takes the pages that next links or a pager join, the batches of a visit, or the addresses of one range."""

    def __init__(self, wrapper: Wrapper, accept_first: int | None) -> None:
        bucket = wrapper.buckets[0] if wrapper.buckets else Property()
        self.account = SiteAccount()
        self.is_paged_by_clues = False
        self.is_limited = False  # A limit of pages held back one of its links.
        self._is_paged = has_paging(wrapper)
        self._has_pager = not (wrapper.browsing and wrapper.browsing.paging and wrapper.browsing.paging.do != "next")
        self._accept_first, self._has_rows = accept_first, bucket.many
        self._shifted, self._lost = ShiftedRows(bucket), LostColumns(bucket)
        self._keys = DiskSet()
        self.last_keys: deque[str] = deque(maxlen=2)  # A false end may be the fault of either page.
        self._first_address = ""
        self._first_records: list[Record] = []
        self._page_sizes: list[int] = []  # Of the first page and the latest.

    def enter(self, key: str) -> None:
        """Note the task whose pages come next."""
        self._keys.add(key)
        self.last_keys.append(key)

    def has_read(self, key: str) -> bool:
        return key in self._keys

    def end_before(self, page: PageResult, is_repeat: bool) -> StopReason | None:
        """Return why the list stops before this page, which then is no part of it; None where it is."""
        if self._is_sent_back(page):
            return StopReason.REDIRECTED
        if is_repeat:
            return StopReason.REPEATED_RECORDS
        if page.status not in ("failed", "unrecognised"):
            return None
        if self.account.rows == self._accept_first:
            return StopReason.ACCEPTED_FIRST
        # After one page alone, "10 results" may count only that page.
        has_turned = self._is_paged and len(self._page_sizes) > 1
        return StopReason.STATED_ROWS_READ if has_turned and self.account.meets_steady_total() else None

    def add(self, page: PageResult, report: PageReport) -> range:
        """Count the page and note its lost columns. Return the places of the rows that were given already."""
        if not self._first_address:
            self._first_address, self._first_records = page.address, list(map(dict, page.records[:_COMPARED_ROWS]))
        if page.facts.has_pager_clue:
            self._is_paged = self.is_paged_by_clues = True
        self._page_sizes[1:] = [len(page.records)]
        self.account.add(page)
        if not self._has_rows:
            return range(0)
        report.lost_columns = self._lost.lost_on(page)
        repeats = self._shifted.repeats(page.records, self.account.growth)
        if not self._is_paged and len(repeats) == len(page.records):  # Every address of a range is given as asked.
            return range(0)
        return repeats

    def _is_sent_back(self, page: PageResult) -> bool:
        """Return whether a next link was redirected to the list's first page or to the front of the site."""
        if not page.facts.redirected or page.status == "unrecognised":
            return False
        records = page.records[:_COMPARED_ROWS]
        again = sum(record in self._first_records for record in records)
        is_first_page = self._has_rows and 2 * again > len(records)
        return is_first_page or _is_above(page.address, self._first_address)

    def close(self, report: PageReport) -> None:
        """Judge the end of the list, and put the result into the report of its last page."""
        account = self.account
        is_accepted = self._accept_first is not None and account.rows >= self._accept_first
        was_last_page = len(self._page_sizes) > 1 and self._page_sizes[-1] < self._page_sizes[0]
        if report.end is StopReason.REDIRECTED and (is_accepted or was_last_page):
            report.end = StopReason.REPEATED_RECORDS
        if report.end in _DOUBTFUL_ENDS and account.confirms_end():
            report.end = _DOUBTFUL_ENDS[report.end]
        rows, pages = account.row_count(), account.page_count() if self._has_pager else None
        is_excused = report.end is StopReason.PAGE_LIMIT or self.is_limited or is_accepted or not self._is_paged
        is_short = not is_excused and (account.lacks_rows() or (self._has_pager and account.lacks_pages()))
        report.size = ListSize(account.rows, rows, pages, self._is_paged, is_short, account.removed_rows())


def _is_above(address: str, list_address: str) -> bool:
    """Return whether the address is the site's front, or a folder above the list's, and names no page number."""
    here, there = urlsplit(address), urlsplit(list_address)
    folder, list_folder = (_INDEX_FILE.sub("", one.path).rstrip("/") for one in (here, there))
    return list_folder.startswith(f"{folder}/") and not any(map(str.isdigit, here.query))
