"""A page's text as one string without white space, so that a value is found across any markup."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace
from itertools import accumulate

from studio.cutting import is_bounded, spans_of, squashed
from studio.features import child_towards, common_ancestor, holds, is_figure
from studio.learn.limits import HITS
from studio.learn.locating.weights import LOCATION
from studio.learn.locations import ValueLocation
from studio.page import Text

_COUNTED_CHARACTERS = 150
_UNIT_LENGTH = 5
_PARTS = 24  # Locations that are only part of a text, for one value.


class TextIndex:
    """`pieces` are text nodes in the page's order, each with its text less white space."""

    def __init__(self, pieces: dict[Text, str]) -> None:
        self.nodes = list(pieces)
        self.starts = [0, *accumulate(map(len, pieces.values()))]
        self.text = "".join(pieces.values())

    def find(self, wanted: str, near: int | None, text: str = "", anywhere: bool = False) -> Iterator[ValueLocation]:
        """The locations of `wanted`, from a little before the node numbered `near`. With `anywhere`, also in words.

        `text` is searched in place of the page's own: a copy of the same length, say in lower case.
        """
        text = text or self.text
        start, parts, wholes = self.starts[max((near or 0) - HITS // 4, 0)] - 1, 0, 0
        most_parts = _PARTS if near is None else _PARTS + HITS
        for tried in range(50 * HITS):
            if not wanted or wholes == HITS or (start := text.find(wanted, start + 1)) < 0:
                return
            end = start + len(wanted)
            first, last = bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1) - 1
            is_aligned = (self.starts[first], self.starts[last + 1]) == (start, end)
            if not is_aligned and (tried >= 5 * HITS or parts >= most_parts):
                continue
            if location := _reading(self._holder(first, last), self.text[start:end], anywhere):
                parts, wholes = parts + bool(location.part), wholes + (not location.part)
                yield location

    def _holder(self, first: int, last: int) -> ValueLocation:
        """The smallest thing that holds these text nodes."""
        head, tail = self.nodes[first], self.nodes[last]
        holder = common_ancestor([head.parent or head, tail.parent or tail])
        beside = [self.nodes[at] for at in (first - 1, last + 1) if 0 <= at < len(self.nodes)]
        if not any(holds(holder, node) for node in beside):
            return ValueLocation(holder)
        opening, closing = child_towards(holder, head) or head, child_towards(holder, tail)
        return ValueLocation(opening, last=closing if closing != opening else None, cost=LOCATION["among_siblings"])


def _reading(location: ValueLocation, value: str, anywhere: bool) -> ValueLocation | None:
    """The location as it gives the value: whole or cut, and with its hidden parts only if the value needs them."""
    whole = location.uncut
    if value not in squashed(whole):
        location = replace(location, hidden=True)
        whole = location.uncut
    if len(squashed(whole)) == len(value):
        return location
    span = next((span for span in spans_of(whole, value)[:1] if anywhere or is_bounded(whole, *span)), None)
    if span is None:
        return None
    start, end = span
    rest = len(whole) - len(value)
    if rest <= _UNIT_LENGTH and is_figure(value) and not re.search(r"\d", whole[:start] + whole[end:]):
        cost = LOCATION["figure_without_unit"]
    else:
        cost = LOCATION["part_of_text"] + LOCATION["other_character"] * min(rest, _COUNTED_CHARACTERS)
    return replace(location, part=whole[start:end], cost=cost)
