"""Which records are new, on a list that grows or recycles its rows."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from studio.extract import Record


@dataclass
class Row:
    """A record as it is shown now."""

    record: Record
    text: str = ""  # All that it shows, which tells apart records whose mapped values are equal.
    stamp: str | None = None
    place: tuple[int, ...] | None = None  # Top and left, in what scrolls it.

    @cached_property
    def values(self) -> str:
        return repr(self.record)

    @property
    def looks(self) -> tuple[str, str]:
        return self.values, self.text


def new_rows(before: Sequence[Row], now: Sequence[Row]) -> tuple[list[Row], list[tuple[Row, Row]]]:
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
            added += [row] if unmatched[row.values] < 0 else []
    return added, [(stayed[id(row)], row) for row in now if id(row) in stayed and stayed[id(row)].values != row.values]


def in_shown_order(before: Sequence[Row], now: list[Row]) -> list[Row]:
    """A list that recycles its rows may move them on screen and leave them where they are in the tree."""
    shown = {row.values for row in now}
    have_moved = len(now) <= len(before) and {row.place for row in now} != {row.place for row in before}
    if (have_moved or any(row.values not in shown for row in before)) and all(row.place for row in now):
        return sorted(now, key=lambda row: row.place or ())
    return now


def _overlap(before: Sequence[Row], now: Sequence[Row]) -> int:
    """The length of the longest end of `before` with which `now` starts. Among equal rows, their places decide."""
    old, new = [row.looks for row in before], [row.looks for row in now]
    starts = (at for at, looks in enumerate(old) if new and looks == new[0] and old[at:] == new[: len(old) - at])
    first = next(starts, len(old))
    if first < len(old) and before[first].place != now[0].place:
        first = next((at for at in starts if before[at].place == now[0].place), first)
    return len(old) - first


def _are_alike(old: Row, row: Row) -> bool:
    """At least half of what it had is still there."""
    had = [name for name, value in old.record.items() if value not in (None, [])]
    return 2 * sum(old.record[name] == row.record.get(name) for name in had) >= len(had)
