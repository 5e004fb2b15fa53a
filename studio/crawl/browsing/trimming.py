"""Leaves rows that were taken long ago out of the snapshots, so that a long list does not slow each batch."""

from studio.crawl.browsing.rows import LiveRow
from studio.fetch import Tab

_HEAD, _TAIL = 2, 60  # Rows that stay, for rules that count from the top and for values that are filled in late.
_LEAST = 40  # Rows that are worth leaving out. Even, so that odd rows stay odd.


class Trimming:
    """Leaves old rows out of a tab's snapshots. It is undone for good if the rows that stay change."""

    def __init__(self, tab: Tab, allowed: bool) -> None:
        self._tab, self._allowed = tab, allowed
        self._left_out: list[LiveRow] = []

    def trim(self, rows: list[LiveRow]) -> list[LiveRow]:
        """The rows that later snapshots will still show."""
        count = max(len(rows) - _HEAD - _TAIL, 0) // _LEAST * _LEAST
        old = rows[_HEAD : _HEAD + count]
        if not (self._allowed and old and all(row.stamp and row.is_one_element for row in old)):
            return rows
        self._tab.call(old[0].stamp, "leaveOut", [row.stamp for row in old])
        self._left_out += old
        return rows[:_HEAD] + rows[_HEAD + count :]

    def is_spoilt(self, kept: list[LiveRow], now: list[LiveRow]) -> bool:
        """Whether a row that was kept has lost its element or its values."""
        shown = {(row.stamp, row.values) for row in now}
        return bool(self._left_out) and any((row.stamp, row.values) not in shown for row in kept)

    def undo(self, kept: list[LiveRow]) -> list[LiveRow]:
        """Stop trimming, and give all the rows as they were taken."""
        self._tab.call(self._left_out[0].stamp, "leaveOut", None)
        rows, self._left_out, self._allowed = [*kept[:_HEAD], *self._left_out, *kept[_HEAD:]], [], False
        return rows
