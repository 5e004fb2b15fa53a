"""Weighted edit distance between the sample's classes and a stretch of a page, as a score to be made high."""

from studio.extract.markup.tokens import BREAK, LITERAL, TAG, TEXT, TokenClass

# What a match earns: with the same detail, and with another.
_MATCH = {TAG: (1.0, 0.5), TEXT: (1.0, 0.6), BREAK: (1.5, 0.4), LITERAL: (2.0, 2.0)}
# An optional part comes or goes as a whole, so a gap costs more to open than to widen.
_OPEN, _WIDEN_MISSING, _WIDEN_EXTRA = 0.5, 0.15, 0.05
_NEVER = float("-inf")
Pairs = tuple[tuple[int, int], ...]


def perfect(classes: tuple[TokenClass, ...]) -> float:
    """The score of these classes against themselves."""
    return sum(_MATCH[cls.kind][0] for cls in classes)


def gain(ours: TokenClass, theirs: TokenClass) -> float:
    """What it earns to match a token of the sample with one of the page."""
    if ours[:2] != theirs[:2]:
        return _NEVER
    same_detail, other_detail = _MATCH[ours.kind]
    return same_detail if ours == theirs else other_detail


class Alignment:
    """The best alignments of the sample with each start of the window, by Gotoh's recurrence."""

    def __init__(self, sample: tuple[TokenClass, ...], window: tuple[TokenClass, ...]) -> None:
        self._sample, self._window = sample, window
        self._rows = [[0.0, *(-_OPEN - _WIDEN_EXTRA * at for at in range(1, len(window) + 1))]]
        missing = [_NEVER] * (len(window) + 1)
        for ours in sample:
            above = self._rows[-1]
            missing = [max(gap, best - _OPEN) - _WIDEN_MISSING for gap, best in zip(missing, above, strict=True)]
            row, extra = [missing[0]], _NEVER
            for at, theirs in enumerate(window):
                extra = max(extra, row[at] - _OPEN) - _WIDEN_EXTRA
                row.append(max(above[at] + gain(ours, theirs), missing[at + 1], extra))
            self._rows.append(row)

    def score(self, end: int) -> float:
        """The score of the whole sample against the window up to `end`."""
        return self._rows[-1][end]

    def pairs(self, end: int) -> Pairs:
        """The matched places, as (sample, window). Among equals, the earliest in the sample wins."""
        found, ours, theirs = [], len(self._sample), end
        while ours and theirs:
            step = self._step(ours, theirs)
            if step == (ours - 1, theirs - 1):
                found.append(step)
            ours, theirs = step
        return tuple(reversed(found))

    def _step(self, ours: int, theirs: int) -> tuple[int, int]:
        """The cell of the table from which this one was reached."""
        rows = self._rows
        reached = rows[ours][theirs] - 1e-9
        for back in range(ours):
            if rows[back][theirs] - _OPEN - _WIDEN_MISSING * (ours - back) >= reached:
                return back, theirs
        if rows[ours - 1][theirs - 1] + gain(self._sample[ours - 1], self._window[theirs - 1]) >= reached:
            return ours - 1, theirs - 1
        return ours, max(range(theirs), key=lambda back: rows[ours][back] + _WIDEN_EXTRA * back)
