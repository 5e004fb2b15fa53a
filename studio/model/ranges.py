"""Addresses with ranges in them: `[1-100]`, or `[000-100:10]` with padding and a step."""

import math
import re
from collections.abc import Iterator

from studio.errors import StudioError

_RANGE = re.compile(r"\[([0-9]+)-([0-9]+)(?::([0-9]+))?\]")
_DIGITS = 18


def count_addresses(address: str) -> int:
    return math.prod(len(_numbers(found)) for found in _RANGE.finditer(address))


def expand(address: str) -> Iterator[str]:
    """Yield each address of the ranges, the last range turning fastest. Nothing is held in memory."""
    ranges = [(found, _numbers(found)) for found in _RANGE.finditer(address)][::-1]
    for index in range(math.prod(len(numbers) for _, numbers in ranges)):
        spelt, rest = address, index
        for found, numbers in ranges:
            rest, place = divmod(rest, len(numbers))
            spelt = f"{spelt[: found.start()]}{numbers[place]:0{_width(found)}}{spelt[found.end() :]}"
        yield spelt


def _numbers(found: re.Match[str]) -> range:
    if max(map(len, found.groups(""))) > _DIGITS:
        raise StudioError(f"the numbers of a range have at most {_DIGITS} digits")
    first, last, step = map(int, found.groups("1"))
    if not step:
        raise StudioError(f"the range {found[0]} has a step of 0")
    return range(first, last + 1, step) if first <= last else range(first, last - 1, -step)


def _width(found: re.Match[str]) -> int:
    return max((len(end) for end in found.group(1, 2) if end.startswith("0")), default=1)
