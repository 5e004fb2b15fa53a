"""Which stretches of a page's tokens are records."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from studio.errors import WrapperError
from studio.extract.markup.alignment import Alignment, Pairs, gain, perfect
from studio.extract.markup.sample import Sample
from studio.extract.markup.tokens import LITERAL, TAG, TEXT, TokenClass
from studio.limits import ALIGNMENT_STEPS

_HORIZON, _SETTLED = 256, 192  # Starts weighed together, and how many of them are final after that.
_SURE_SHARE = 0.6  # Of the perfect score, above which a record needs no neighbour.


class RecordMatch(NamedTuple):
    """A stretch of the page's tokens that is aligned with the sample."""

    start: int
    end: int
    score: float
    pairs: Pairs  # Places in the sample, and places from `start`.
    sure: bool  # Otherwise so much is missing that it counts only beside another record.


class Matcher:
    """Finds the sample's records among the classes of a page's tokens."""

    def __init__(self, sample: Sample, classes: Sequence[TokenClass]) -> None:
        self._sample, self._classes = sample, classes
        self._starts = [at for at in range(len(classes)) if self._opens(classes, at)]
        self._reach = sum(self._opens(sample.classes, at) for at in range(len(sample.classes)))
        self._steps = 0
        self._endings = lru_cache(maxsize=4096)(self._find_endings)  # Most records have the same classes.

    def matches(self) -> Iterator[RecordMatch]:
        """The records in order, each as soon as it is known. A doubtful one counts only beside another."""
        doubtful: list[RecordMatch] = []
        end = -2
        for match in self._scheduled():
            doubtful = doubtful if doubtful and match.start - doubtful[-1].end <= 1 else []
            doubtful.append(match)
            if match.sure or match.start - end <= 1:
                yield from doubtful
                doubtful, end = [], match.end

    def _scheduled(self) -> Iterator[RecordMatch]:
        """The stretches that do not overlap and score most together, so that no record borrows from the next."""
        first = 0
        while first < len(self._starts):
            last = min(first + _HORIZON, len(self._starts))
            best: dict[int, tuple[float, RecordMatch | None, int]] = {last: (0.0, None, last)}
            for at in reversed(range(first, last)):
                options = [(best[at + 1][0], None, at + 1), *self._options(at, last, best)]
                best[at] = max(options, key=lambda option: option[0])
            settled = last if last == len(self._starts) else first + _SETTLED
            while first < settled:
                _, match, first = best[first]
                if match:
                    yield match

    def _options(
        self, at: int, last: int, best: dict[int, tuple[float, RecordMatch | None, int]]
    ) -> Iterator[tuple[float, RecordMatch, int]]:
        """Each record that may begin at this start: the best total with it, the record, and the next start."""
        start, beyond = self._starts[at], at + 2 * self._reach + 2
        stop = self._starts[beyond] + 1 if beyond < len(self._starts) else len(self._classes)
        longest = 4 * len(self._sample.classes) + 400
        window = tuple(self._classes[start : min(stop, start + longest)])
        for match in self._endings(window):
            after = min(bisect_left(self._starts, start + match.end), last)
            yield match.score + best[after][0], match._replace(start=start, end=start + match.end), after

    def _find_endings(self, window: tuple[TokenClass, ...]) -> list[RecordMatch]:
        """The best few records that begin at the window's start."""
        self._steps += len(window) * len(self._sample.classes)
        if self._steps > ALIGNMENT_STEPS:
            raise WrapperError("matching this page to the marked record is past the limit; ask for more start tags")
        alignment = Alignment(self._sample.classes, window)
        ends = (end for end in range(1, len(window) + 1) if alignment.score(end) > 0 and self._closes(window, end))
        best = sorted(ends, key=alignment.score, reverse=True)[:6]
        return list(filter(None, (self._judged(window, end, alignment) for end in best)))

    def _judged(self, window: tuple[TokenClass, ...], end: int, alignment: Alignment) -> RecordMatch | None:
        """The record that ends here, or None where too little of the sample is there."""
        sample, pairs = self._sample, alignment.pairs(end)
        for (ours, theirs), (next_ours, next_theirs) in pairwise([(-1, -1), *pairs, (len(sample.slots), end)]):
            # Other words where a literal should be make it something else, not a record with a part missing.
            lacks_literal = any(slot.required for slot in sample.slots[ours + 1 : next_ours])
            if lacks_literal and any(cls.is_wording for cls in window[max(theirs, 0) : min(next_theirs + 1, end)]):
                return None
        filled = {sample.slots[ours].field for ours, theirs in pairs if window[theirs].kind == TEXT} - {None}
        earned = sum(gain(sample.classes[ours], window[theirs]) for ours, theirs in pairs)
        sure = earned > _SURE_SHARE * perfect(sample.classes) or 2 * len(filled) > len(sample.fields)
        return RecordMatch(0, end, alignment.score(end), pairs, sure) if sure or sample.classes[0].kind == TAG else None

    def _opens(self, classes: Sequence[TokenClass], at: int) -> bool:
        """Whether a record may begin at this token."""
        sample, count = self._sample.classes, self._sample.grammar.start_tags
        if count and classes[at][:2] != sample[0][:2]:
            return False
        if sample[0].kind == TEXT and at and classes[at - 1].is_wording and classes[at - 1] != sample[-1]:
            return False
        return _agree(sample, classes[at : at + 4 * count + 8], count)

    def _closes(self, window: tuple[TokenClass, ...], end: int) -> bool:
        """Whether a record may end before this token."""
        sample, count = self._sample.classes, self._sample.grammar.end_tags
        if sample[-1].kind == TEXT:  # The last value runs to the end of its line or block.
            ends = end == len(window) or window[end].is_block or (sample[0].kind == TAG and window[end] == sample[0])
            return (
                ends
                and not any(cls.is_block for cls in window[end - 1 : end])
                and (count < 2 or _agree(sample[::-1], window[:end][::-1], count))
            )
        if sample[-1].kind == LITERAL and not self._sample.slots[-1].required and window[end : end + 1]:
            return window[end - 1] == sample[-1] or window[end].is_block  # No separator follows the last record.
        return _agree(sample[::-1], window[max(end - 4 * count - 8, 0) : end][::-1], count) and (
            not count or window[end - 1][:2] == sample[-1][:2]
        )


def _agree(sample: Sequence[TokenClass], page: Sequence[TokenClass], count: int) -> bool:
    """Whether the first `count` tokens are of the same classes, or the first `count` apart from texts are."""
    if [cls[:2] for cls in sample[:count]] == [cls[:2] for cls in page[: min(count, len(sample))]]:
        return True
    ours = list(islice((cls[:2] for cls in sample if cls.kind != TEXT), count))
    return ours == list(islice((cls[:2] for cls in page if cls.kind != TEXT), len(ours)))
