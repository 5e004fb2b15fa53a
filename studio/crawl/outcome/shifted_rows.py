"""Rows that come a second time because the list moved down while it was paged."""

from collections.abc import Sequence

from studio.extract import Record
from studio.model import Property

_REMEMBERED_ROWS = 500
Links = tuple[object, ...]


class ShiftedRows:
    """Drops the start of a page where it repeats, in order, the end of what was read.

        page 1:  A B C D       then two rows are added at the top
        page 2:  C D E F       C and D are dropped

    True duplicates stay: those that lie anywhere else, and all in a list that has equal rows within one page.
    """

    def __init__(self, bucket: Property) -> None:
        self._links = [prop.name for prop in bucket.children if prop.value_type == "link"]
        self._recent: list[Record] = []
        self._recent_links: list[Links] = []

    def repeats(self, records: list[Record], growth: int | None) -> range:
        """Return the places of the rows to drop. `growth` is by how much the site's stated total has just grown."""
        links = [tuple(map(record.get, self._links)) for record in records]
        found = self._overlap(records, links, growth) if self._recent and records else range(0)
        self._recent += map(dict, records[found.stop :][-_REMEMBERED_ROWS:])  # Copies: details are added later.
        self._recent_links += links[found.stop :]
        del self._recent[:-_REMEMBERED_ROWS], self._recent_links[:-_REMEMBERED_ROWS]
        return found

    def _overlap(self, records: list[Record], links: list[Links], growth: int | None) -> range:
        if found := _overlap(self._recent, records):
            is_linked = any(links[found.start])
            is_chance = len(found) == 1 and growth == 0 and not is_linked
            return range(0) if is_chance or _has_twins(self._recent, records) else found
        if not any(self._recent_links[-1]):
            return found
        # A row that has moved may have another rank or age by now, but it keeps its links.
        found = _overlap(self._recent_links, links)
        is_sure = len(found) > 1 or len(found) == growth
        return found if is_sure and not _has_twins(self._recent_links, links) else range(0)


def _has_twins(known: Sequence[object], rows: Sequence[object]) -> bool:
    """Return whether a page's rows, or as many just before them, hold two that are alike."""
    return any(len(set(map(repr, some))) < len(some) for some in (rows, known[-len(rows) :]))


def _overlap(known: Sequence[object], rows: Sequence[object]) -> range:
    """Return the places in a page's `rows` that repeat a stretch of those `known` from earlier pages.

    The stretch ends with the last row read, or it fills the page. Only rows that were read, such as pinned ones,
    may stand before it.
    """
    if known[-1] not in rows:
        start = known.index(rows[0]) if rows[0] in known else len(known)
        return range(len(rows)) if len(rows) > 1 and known[start : start + len(rows)] == rows else range(0)
    stop = rows.index(known[-1]) + 1
    start = stop - 1
    while start and stop - start < len(known) and rows[start - 1] == known[start - stop - 1]:
        start -= 1
    return range(start, stop) if all(row in known for row in rows[:start]) else range(0)
