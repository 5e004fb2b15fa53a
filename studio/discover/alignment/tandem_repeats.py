"""Consecutive repeats in a sequence, found with a suffix array."""

from collections.abc import Hashable, Sequence
from typing import NamedTuple


class Repeat(NamedTuple):
    """`sequence[start:end]` repeats its first `period` symbols at least twice; the last copy may be cut short."""

    start: int
    end: int
    period: int


def tandem_repeats(sequence: Sequence[Hashable], longest: int | None = None) -> list[Repeat]:
    """Every maximal repeat, with its shortest period, in O(n log² n). `longest` bounds the period.

    A repeat of period p covers two neighbouring multiples of p, so only those are compared, forwards and backwards.
    """
    size = len(sequence)
    forwards, backwards = SuffixArray(sequence), SuffixArray(sequence[::-1])
    found: dict[tuple[int, int], Repeat] = {}
    for period in range(1, min(size // 2, longest or size) + 1):
        at = 0
        while at + period < size:
            end = at + period + forwards.common(at, at + period)
            start = at - (backwards.common(size - at, size - at - period) if at else 0)
            if end - start >= 2 * period:
                found.setdefault((start, end), Repeat(start, end, period))
            at = max(at + period, (end - period) // period * period)
    return sorted(found.values())


class SuffixArray:
    """The suffixes in order, and the length of the common start of any two in constant time."""

    def __init__(self, sequence: Sequence[Hashable]) -> None:
        self.ranks = _ranks(sequence)
        self.order = sorted(range(len(sequence)), key=self.ranks.__getitem__)
        self._minima = [self._neighbours(sequence)]  # Level k holds the least of 2**k neighbouring lengths.
        while 2 ** len(self._minima) <= len(sequence):
            below = self._minima[-1]
            self._minima.append(list(map(min, below, below[2 ** (len(self._minima) - 1) :])))

    def common(self, one: int, other: int) -> int:
        """The length of the common start of the suffixes at two different places."""
        low, high = sorted((self.ranks[one], self.ranks[other]))
        level = (high - low).bit_length() - 1
        return min(self._minima[level][low], self._minima[level][high - 2**level])

    def _neighbours(self, sequence: Sequence[Hashable]) -> list[int]:
        """What each suffix shares with the next in order. Dropping a first symbol loses at most one."""
        size, shared = len(sequence), 0
        lengths = [0] * size
        for at, rank in enumerate(self.ranks):
            other = self.order[rank + 1] if rank + 1 < size else size
            while max(at, other) + shared < size and sequence[at + shared] == sequence[other + shared]:
                shared += 1
            lengths[rank] = shared = shared if other < size else 0
            shared = max(0, shared - 1)
        return lengths


def _ranks(sequence: Sequence[Hashable]) -> list[int]:
    """Each suffix's place in order, by doubling the length that is compared."""
    numbers: dict[Hashable, int] = {}
    ranks = [numbers.setdefault(symbol, len(numbers)) for symbol in sequence]
    width, distinct = 1, len(numbers)
    while distinct < len(ranks):
        pairs = list(zip(ranks, ranks[width:] + [-1] * width, strict=False))
        places = {pair: place for place, pair in enumerate(sorted(set(pairs)))}
        ranks, width, distinct = [places[pair] for pair in pairs], 2 * width, len(places)
    return ranks
