"""Which records are new, on a list that grows or recycles its rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from studio.extract import Record


@dataclass
class LiveRow:
    """A record as it is shown now."""

    record: Record
    text: str = ""  # All that it shows, which tells apart records whose mapped values are equal.
    stamp: str | None = None
    place: tuple[int, ...] | None = None  # Top and left, in what scrolls it.
    is_one_element: bool = True  # Not a range of siblings.

    @cached_property
    def values(self) -> str:
        return repr(self.record)

    @property
    def looks(self) -> tuple[str, str]:
        """What tells this row from another, whichever element shows it."""
        return self.values, self.text


def new_rows(before: Sequence[LiveRow], now: Sequence[LiveRow]) -> tuple[list[LiveRow], list[tuple[LiveRow, LiveRow]]]:
    """The rows that `now` adds, and those of `before` that have been filled in or changed where they stand."""
    if overlap := _overlap(before, now):
        return list(now[overlap:]), []
    standing = {(row.stamp, row.place): row for row in before}
    stayed = {
        id(row): old
        for row in now
        if row.stamp and (old := standing.get((row.stamp, row.place))) and _are_alike(old, row)
    }
    unmatched = Counter(row.values for row in before)
    unmatched.subtract(old.values for old in stayed.values())
    added = []
    for row in now:
        if id(row) not in stayed:
            unmatched[row.values] -= 1
            if unmatched[row.values] < 0:
                added.append(row)
    return added, [(stayed[id(row)], row) for row in now if id(row) in stayed and stayed[id(row)].values != row.values]


class Gathering:
    """What a growing or recycling list has shown so far."""

    def __init__(self) -> None:
        self.rows: list[LiveRow] = []  # Those shown now.
        self.changed: list[tuple[LiveRow, LiveRow]] = []  # Earlier rows that have been filled in since.
        self.recycles: bool | None = None  # Unknown until the list has changed.
        self._seen: set[tuple[int, tuple[int, ...]]] = set()

    def take(self, now: list[LiveRow]) -> list[LiveRow]:
        """The new rows. A recycling list may move its rows on screen and leave them where they are in the tree."""
        before = self.rows
        if before and not self.recycles:
            if _is_recycled(before, now):
                self.recycles = True
            elif len(now) > len(before):
                self.recycles = False
        if self.recycles and all(row.place for row in (*before, *now)):
            before, now = (sorted(rows, key=lambda row: row.place or ()) for rows in (before, now))
        added, changed = new_rows(before, now)
        if self.recycles and any(row.place != old.place for row, old in zip(now, before, strict=False)):
            added = [row for row in added if (hash(row.looks), row.place) not in self._seen]  # Scrolled back to.
        self._seen.update((hash(row.looks), row.place) for row in added if row.place)
        self.rows = now
        self.changed += changed
        return added


def _is_recycled(before: Sequence[LiveRow], now: Sequence[LiveRow]) -> bool:
    """Whether the list reuses its elements: its top row is gone, or as many rows stand in other places."""
    if len(now) <= len(before) and {row.place for row in now} != {row.place for row in before}:
        return True
    top = before[0]
    return not any(row.values == top.values or (row.place == top.place and _are_alike(top, row)) for row in now)


def _overlap(before: Sequence[LiveRow], now: Sequence[LiveRow]) -> int:
    """The length of the longest end of `before` with which `now` starts. Among equal rows, their places decide."""
    old, new = [row.looks for row in before], [row.looks for row in now]
    starts = (at for at, looks in enumerate(old) if new and looks == new[0] and old[at:] == new[: len(old) - at])
    first = next(starts, len(old))
    if first < len(old) and before[first].place != now[0].place:
        first = next((at for at in starts if before[at].place == now[0].place), first)
    return len(old) - first


def _are_alike(old: LiveRow, row: LiveRow) -> bool:
    """Whether at least half of the old row's values are still there."""
    had = [name for name, value in old.record.items() if value not in (None, [])]
    return 2 * sum(old.record[name] == row.record.get(name) for name in had) >= len(had)
