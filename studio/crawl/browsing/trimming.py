"""Leaves rows that were taken long ago out of the snapshots, so that a long list does not slow each batch."""

from studio.crawl.browsing.rows import Row
from studio.fetch import Tab

_HEAD, _TAIL = 2, 60  # Rows that stay, for rules that count from the top and for values that are filled in late.
_LEAST = 40  # Rows that are worth leaving out. Even, so that odd rows stay odd.


class Trimming:
    """It holds only while the rows that stay keep their elements and values. Else it is undone for good."""

    def __init__(self, tab: Tab, allowed: bool) -> None:
        self._tab, self._allowed = tab, allowed
        self._left_out: list[Row] = []

    def trim(self, rows: list[Row]) -> list[Row]:
        """The rows that later snapshots will still show."""
        count = max(len(rows) - _HEAD - _TAIL, 0) // _LEAST * _LEAST
        old = rows[_HEAD : _HEAD + count]
        if not (self._allowed and old and all(row.stamp and row.is_one_element for row in old)):
            return rows
        self._tab.call(old[0].stamp, "leaveOut", [row.stamp for row in old])
        self._left_out += old
        return rows[:_HEAD] + rows[_HEAD + count :]

    def is_spoilt(self, kept: list[Row], now: list[Row]) -> bool:
        shown = {(row.stamp, row.values) for row in now}
        return bool(self._left_out) and any((row.stamp, row.values) not in shown for row in kept)

    def undo(self, kept: list[Row]) -> list[Row]:
        """All the rows, as they were taken."""
        self._tab.call(self._left_out[0].stamp, "leaveOut", None)
        rows, self._left_out, self._allowed = [*kept[:_HEAD], *self._left_out, *kept[_HEAD:]], [], False
        return rows
