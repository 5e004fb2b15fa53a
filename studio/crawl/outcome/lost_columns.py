"""Columns that a list's earlier pages filled, and that the wrapper no longer finds."""

from studio.crawl.frontier.tasks import PageResult
from studio.crawl.outcome.page_facts import SAMPLED_ROWS
from studio.extract import Record
from studio.model import Property

_ROWS_BEFORE = 10  # A column that so many rows running have is expected in the next.
_ROWS_AFTER = 3  # A page of fewer rows may lack it by chance.
_FEWER_TEXTS = 0.5  # Rows that have lost so many texts simply do not show the value.


class LostColumns:
    """Finds a change of markup in mid-list, with no history to go by.

    page 2:  <li><h3>Dune</h3><b class=price>$9</b>
    page 3:  <li><h3>Emma</h3><b class=cost>$7</b>       lost: the rows say as much as before
    page 3:  <li><h3>Emma</h3><i>Sold out</i>            not lost: these rows have no price
    """

    def __init__(self, bucket: Property) -> None:
        self._always_filled = [prop.name for prop in bucket.children if _is_text_or_link(prop)]
        self._rows = 0
        self._sample: list[Record] = []
        self._texts_per_row = 0.0

    def lost_on(self, page: PageResult) -> list[str]:
        """Return the names of the columns that go missing on this page, which follows those given before."""
        if not page.records:
            return []
        filled = {name: _count_filled(page.records, name) for name in self._always_filled}
        lost = [name for name, count in filled.items() if not count and self._varied(name)]
        is_telling = self._rows >= _ROWS_BEFORE and len(page.records) >= _ROWS_AFTER
        says_as_much = page.facts.texts_per_row > max(self._texts_per_row - _FEWER_TEXTS, 0)
        self._always_filled = [name for name, count in filled.items() if count == len(page.records)]
        self._rows += len(page.records)
        self._sample, self._texts_per_row = page.records[:SAMPLED_ROWS], page.facts.texts_per_row
        return lost if is_telling and says_as_much else []

    def _varied(self, name: str) -> bool:
        """Return whether the column differed between rows. One that did not, such as a badge, counts as no text."""
        return len({repr(record.get(name)) for record in self._sample}) > 1


def _is_text_or_link(prop: Property) -> bool:
    return prop.value_type == "link" or not (prop.attribute or prop.value_type == "image" or prop.click)


def _count_filled(records: list[Record], name: str) -> int:
    values = [record.get(name) for record in records]
    return len(values) - values.count(None) - values.count([])
