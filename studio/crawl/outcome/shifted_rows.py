"""Rows that come a second time because the list moved down while it was paged."""

from collections import deque
from collections.abc import Callable

from studio.extract import Record
from studio.model import Property

_REMEMBERED_ROWS = 500
Identity = Callable[[Record], object]


class ShiftedRows:
    """Drops the start of a page where it repeats, in order, the end of what was read.

        page 1:  A B C D       then two rows are added at the top
        page 2:  C D E F       C and D are dropped

    True duplicates stay: those that lie anywhere else, and all in a list that has equal rows within one page.
    """

    def __init__(self, bucket: Property) -> None:
        self._links = [prop.name for prop in bucket.children if prop.value_type == "link"]
        self._recent: deque[Record] = deque(maxlen=_REMEMBERED_ROWS)

    def repeats(self, records: list[Record], growth: int | None) -> range:
        """Return the places of the rows to drop. `growth` is by how much the site's stated total has just grown."""
        found = self._overlap(records, growth) if self._recent and records else range(0)
        self._recent.extend(map(dict, records[found.stop :][-_REMEMBERED_ROWS:]))  # Copies: details are added later.
        return found

    def _overlap(self, records: list[Record], growth: int | None) -> range:
        if found := _overlap(list(self._recent), records):
            is_linked = any(self._links_of(records[found.start]))
            is_chance = len(found) == 1 and growth == 0 and not is_linked
            return range(0) if is_chance or self._has_twins(records, repr) else found
        if not any(self._links_of(self._recent[-1])):
            return found
        # A row that has moved may have another rank or age by now, but it keeps its links.
        found = _overlap(list(map(self._links_of, self._recent)), list(map(self._links_of, records)))
        is_sure = len(found) > 1 or len(found) == growth
        return found if is_sure and not self._has_twins(records, lambda one: repr(self._links_of(one))) else range(0)

    def _links_of(self, record: Record) -> list[object]:
        return [record.get(name) for name in self._links]

    def _has_twins(self, records: list[Record], identity: Identity) -> bool:
        """Return whether this page, or the rows just before it, hold two that are alike."""
        before = list(self._recent)[-len(records) :]
        return any(len(set(map(identity, rows))) < len(rows) for rows in (records, before))


def _overlap(read: list[Record] | list[list[object]], page: list[Record] | list[list[object]]) -> range:
    """Return the places on `page` that repeat a stretch of `read`.

    The stretch ends with the last row read, or it fills the page. Only rows that were read, such as pinned ones,
    may stand before it.
    """
    rows: list[object] = [*page]
    known: list[object] = [*read]
    if known[-1] not in rows:
        start = known.index(rows[0]) if rows[0] in known else len(known)
        return range(len(rows)) if len(rows) > 1 and known[start : start + len(rows)] == rows else range(0)
    stop = rows.index(known[-1]) + 1
    start = stop - 1
    while start and stop - start < len(known) and rows[start - 1] == known[start - stop - 1]:
        start -= 1
    return range(start, stop) if all(row in known for row in rows[:start]) else range(0)
