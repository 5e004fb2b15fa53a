"""Pairs the lines of two files by keys, holding a few numbers for each line and none of the lines."""

from array import array
from collections.abc import Callable, Iterator
from itertools import compress

from studio.datasets.lines import LineFile

Key = Callable[[bytes], bytes | None]  # A line with no key is paired with none.
Pairs = tuple["array[int]", "array[int]"]  # The numbers of old lines, and those of the new lines that they match.
_PARTITION_LINES = 20_000
_NO_KEY = hash(None)


class Matching:
    """Each `match` pairs lines that no earlier one has paired. Lines of equal keys pair up in their order."""

    def __init__(self, old: LineFile, new: LineFile) -> None:
        self.old, self.new = old, new
        self.old_left, self.new_left = bytearray([1]) * old.count, bytearray([1]) * new.count

    def match(self, old_key: Key | None = None, new_key: Key | None = None) -> Pairs:
        """Pair the lines whose keys are equal; without keys, those that are equal themselves."""
        pairs: Pairs = array("i"), array("i")
        if not self.has_candidates:
            return pairs
        count = 1 + max(self.old_left.count(1), self.new_left.count(1)) // _PARTITION_LINES
        old = _partitions(self.old, self.old_left, old_key, count)
        new = _partitions(self.new, self.new_left, new_key or old_key, count)
        while old:
            for old_number, new_number in _joined(old.pop(), new.pop()):
                self.old_left[old_number] = self.new_left[new_number] = 0
                pairs[0].append(old_number)
                pairs[1].append(new_number)
        return pairs

    @property
    def has_candidates(self) -> bool:
        return 1 in self.old_left and 1 in self.new_left

    def unmatched_old(self) -> Iterator[bytes]:
        return compress(self.old, self.old_left)

    def unmatched_new(self) -> Iterator[bytes]:
        return compress(self.new, self.new_left)


def _partitions(lines: LineFile, left: bytearray, key: Key | None, count: int) -> list["array[int]"]:
    """Return the hash of each line's key, followed by the line's number, in `count` parts by that hash."""
    parts = [array("q") for _ in range(count)]
    wanted = compress(lines, left)
    hashes = map(hash, map(key, wanted) if key else wanted)
    for hashed, number in zip(hashes, compress(range(len(left)), left), strict=True):
        if hashed != _NO_KEY:
            part = parts[hashed % count]
            part.append(hashed)
            part.append(number)
    return parts


def _joined(old: "array[int]", new: "array[int]") -> Iterator[tuple[int, int]]:
    waiting: dict[int, list[int]] = {}
    for hashed, number in zip(old[-2::-2], old[::-2], strict=True):
        waiting.setdefault(hashed, []).append(number)
    for hashed, number in zip(new[::2], new[1::2], strict=True):
        if numbers := waiting.get(hashed):
            yield numbers.pop(), number
