"""What a site says about the size of one list, set against what was read of it."""

from typing import NamedTuple

from studio.crawl.frontier.tasks import PageResult


class Count(NamedTuple):
    """Rows or pages: how many were read, and how many the site states."""

    read: int
    stated: int


class ListSize(NamedTuple):
    """How much was read of a list that has ended."""

    rows_read: int
    rows: Count | None  # Where the site states them.
    pages: Count | None
    is_paged: bool  # The wrapper goes beyond its first page.
    is_short: bool  # The site states more, and neither a limit nor the user's consent explains that.
    removed: int = 0  # By so many the stated total fell while the list was paged.


class SiteAccount:
    """Takes the pages of one list in order. Rows count as the site served them: before keys, repeats and filters."""

    def __init__(self) -> None:
        self.rows = 0
        self.growth: int | None = None  # Of the stated total, between the latest page and the last one that stated it.
        self._blank_rows = 0  # They may or may not be among those that the site counts.
        self._skipped_rows = 0  # A list may be started on a later page.
        self._position = 0  # The number of the latest page.
        self._first_total: int | None = None
        self._total: int | None = None
        self._pages = 0

    def add(self, page: PageResult) -> None:
        facts, rows = page.facts, len(page.records) + page.dropped
        if not self._position:
            self._skipped_rows = facts.first - 1 if facts.first else ((facts.page or 1) - 1) * rows
        self._position = max(facts.page or 0, self._position + 1)
        self.rows += rows
        self._blank_rows += page.blank
        self.growth = facts.total - self._total if facts.total and self._total else None
        if facts.total and (rows or facts.first):  # Beside no rows, a bare number is the size of the whole shop.
            self._first_total, self._total = self._first_total or facts.total, facts.total
        if facts.pages and rows:
            self._pages = facts.pages

    def row_count(self) -> Count | None:
        """Return the rows read and stated. Of a total that changed meanwhile, the lesser is asked for."""
        if not (self._first_total and self._total):
            return None
        return Count(self.rows, min(self._first_total, self._total) - self._skipped_rows)

    def removed_rows(self) -> int:
        """Return by how much the stated total has fallen since the first page."""
        return max((self._first_total or 0) - (self._total or 0), 0)

    def page_count(self) -> Count | None:
        """Return the page reached, and the last in the latest pager: a search's pager shrinks as it is paged."""
        return Count(self._position, self._pages) if self._pages else None

    def lacks_rows(self) -> bool:
        rows = self.row_count()
        return rows is not None and rows.read + self._blank_rows < rows.stated

    def lacks_pages(self) -> bool:
        return self._position < self._pages

    def meets_steady_total(self) -> bool:
        """Return whether exactly the stated rows were read, and that total did not change meanwhile."""
        rows = self.row_count()
        return rows is not None and rows.read == rows.stated and self._first_total == self._total

    def confirms_end(self) -> bool:
        """Return whether, by the site's own numbers, nothing is left."""
        if rows := self.row_count():
            return rows.read == rows.stated or (rows.read > rows.stated and self._first_total != self._total)
        pages = self.page_count()
        return pages is not None and pages.read == pages.stated > 1
