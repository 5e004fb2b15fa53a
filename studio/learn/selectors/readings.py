"""How a value is read at its node: whole, cut out of a longer text, or split into a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from studio.learn.locations import ValueLocation, squashed
from studio.learn.selectors.cuts import cuts, spans_of, splits
from studio.model import Property, Step
from studio.page import visible_text

_CUTS, _TRIED = 12, 48  # Patterns kept for one place, and tried to find them.
_LONG = 2000  # In a text this long, a pattern that starts anywhere is slow, and takes too much.
_BACKGROUND = r"""url\(\s*['"]?([^'")]+)"""
_LARGEST = r"(?:^|[\s,])([^\s,]\S*)\s+[\d.]+[wx]\s*,?\s*$"  # Source sets run from small to large.


class Reading(NamedTuple):
    cost: float
    prop: Property  # With no rule yet.
    doubt: float = 0.0


class Readings:
    """Safest first. Patterns are slow to compile, so each is made only when it is asked for."""

    def __init__(self, source: Iterable[Reading], many: bool) -> None:
        self.source, self.many = iter(source), many
        self.made: list[Reading] = []

    def __iter__(self) -> Iterator[Reading]:
        for at in count():
            self.made += islice(self.source, at + 1 - len(self.made)) if at >= len(self.made) else ()
            if at >= len(self.made):
                return
            yield self.made[at]


def readings_of(place: ValueLocation, name: str, many: bool) -> Readings:
    return Readings(_readings(place, name, many), many)


def line_readings(name: str) -> Readings:
    """Each line of each match is an item."""
    lines = Property(name=name, many=True, lines=True, steps=(Step(do="split", pattern=r"\n"),))
    return Readings([Reading(0.0, lines)], many=True)


def split_readings(place: ValueLocation, items: Sequence[str], name: str, cut: bool) -> Readings:
    """With `cut`, the list may be only a part of the text."""
    return Readings((one for one in _splits(place, items, name) if cut or len(one.prop.steps) == 1), many=False)


def _readings(place: ValueLocation, name: str, many: bool) -> Iterator[Reading]:
    base = Property(name=name, many=many, attribute=place.attribute, json=place.json)
    base = replace(base, hidden=place.hidden, struck=place.is_struck)
    if place.part is None:
        yield Reading(0.0, replace(base, type="image") if place.is_image else base)
        return
    known = _LARGEST if "srcset" in (place.attribute or "") else _BACKGROUND if place.attribute == "style" else None
    if known and _gives(known, place.uncut, place.part):
        yield Reading(0.0, replace(base, steps=(Step(do="cut", pattern=known),)))
    lines, text = _spelling(place)
    start = next((span[0] for span in spans_of(text, place.part)[place.nth :]), 0) if place.nth else 0
    tried = (
        cut
        for cut in cuts(text, place.part, name, place.nth)
        if len(text) < _LONG or not cut.pattern.startswith(("(.", "^"))
    )
    for cut in islice((cut for cut in islice(tried, _TRIED) if _gives(cut.pattern, text, place.part, start)), _CUTS):
        yield Reading(cut.cost, replace(base, lines=lines, steps=(Step(do="cut", pattern=cut.pattern),)), cut.doubt)


def _gives(source: str, text: str, part: str, start: int = 0) -> bool:
    found = re.search(source, text)
    return found is not None and found.end(1) > start and squashed(found[1]) == squashed(part)


def _spelling(place: ValueLocation) -> tuple[bool, str]:
    """With its lines, if it has several: a line's end is the best bound that a part can have."""
    shown = place.is_whole and not (place.attribute or place.json) and place.element.tag != "script"
    lined = visible_text(place.node, lines=True, hidden=place.hidden) if shown else ""
    keeps_lines = "\n" in lined and squashed(place.part or "") in "\n".join(map(squashed, lined.split("\n")))
    return (True, lined) if keeps_lines else (False, place.uncut)


def _splits(place: ValueLocation, items: Sequence[str], name: str) -> Iterator[Reading]:
    if len(place.node.text) < 4 * sum(map(len, items)) + _LONG:
        lines, text = _spelling(place)
        for cut, steps in splits(text, items, name):
            prop = Property(name=name, attribute=place.attribute, lines=lines, hidden=place.hidden, steps=steps)
            yield Reading(cut.cost, prop, cut.doubt)
