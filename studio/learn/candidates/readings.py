"""How a value is read at its node: whole, cut out of a longer text, or split into a list."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import NamedTuple

from studio.cutting import Cut, cuts_for, list_in, spans_of, squashed
from studio.learn.locations import ValueLocation
from studio.learn.selectors.risk import NO_RISK, Risk, feature, risk_of
from studio.model import Property, Step
from studio.page import visible_text

_CUTS, _TRIED = 12, 48  # Patterns kept for one location, and tried to find them.
_LONG = 2000  # In a text this long, a pattern that starts anywhere is slow, and takes too much.
BACKGROUND_IMAGE = r"""url\(\s*['"]?([^'")]+)"""
_LARGEST_IMAGE = r"(?:^|[\s,])([^\s,]\S*)\s+[\d.]+[wx]\s*,?\s*$"  # Source sets run from small to large.
SPLIT_LINES = Step(do="split", pattern=r"\n")


class Reading(NamedTuple):
    risk: Risk
    prop: Property  # With no selector yet.
    doubt: float = 0.0  # That the words in its pattern are one record's data.


class Readings:
    """A location's readings, safest first. Patterns are slow to compile, so each is made only when it is asked for.

    With `many`, each match of the selector is read; otherwise only the first.
    """

    def __init__(self, readings: Iterable[Reading], many: bool) -> None:
        self.many = many
        self._pending = iter(readings)
        self._made: list[Reading] = []

    def __iter__(self) -> Iterator[Reading]:
        for at in count():
            if at == len(self._made):
                if (reading := next(self._pending, None)) is None:
                    return
                self._made.append(reading)
            yield self._made[at]


def readings_of(location: ValueLocation, name: str, many: bool) -> Readings:
    """Return the readings that give the location's text, or its part."""
    whole = Property(name=name, many=many, attribute=location.attribute, json=location.json)
    whole = replace(whole, hidden=location.hidden, struck=location.is_struck)
    if widget := location.widget:
        whole = replace(whole, type="boolean") if widget.kind == "boolean" else replace(whole, block=widget.kind)
    if location.part is not None:
        return Readings(_cut_readings(location, location.part, whole), many)
    return Readings([Reading(NO_RISK, replace(whole, type="image") if location.is_image else whole)], many)


def line_readings(name: str) -> Readings:
    """Return the reading by which each line of each match is an item."""
    return Readings([Reading(NO_RISK, Property(name=name, many=True, lines=True, steps=(SPLIT_LINES,)))], many=True)


def split_readings(location: ValueLocation, items: Sequence[str], name: str, may_cut: bool) -> Readings:
    """Return the readings that split the location's text into these items. With `may_cut`, it may hold more."""
    return Readings(_split_readings(location, items, name, may_cut), many=False)


def _cut_readings(location: ValueLocation, part: str, whole: Property) -> Iterator[Reading]:
    usual = _usual_pattern(location.attribute or "")
    if usual and _gives(usual, location.uncut, part):
        yield Reading(NO_RISK, replace(whole, steps=(Step(do="cut", pattern=usual),)))
    lines, text = _text_to_cut(location)
    start = next((span[0] for span in spans_of(text, part)[location.nth :]), 0) if location.nth else 0
    cuts = _safest_first(cuts_for(text, part, whole.name, location.nth))
    quick = (cut for cut in cuts if len(text) < _LONG or not cut.pattern.startswith(("(.", "^")))
    for cut in islice((cut for cut in islice(quick, _TRIED) if _gives(cut.pattern, text, part, start)), _CUTS):
        yield Reading(risk_of(cut.features), replace(whole, lines=lines, steps=(cut.step,)), cut.doubt)


def _usual_pattern(attribute: str) -> str | None:
    if "srcset" in attribute:
        return _LARGEST_IMAGE
    return BACKGROUND_IMAGE if attribute == "style" else None


def _safest_first(cuts: Iterable[Cut]) -> list[Cut]:
    return sorted(cuts, key=lambda cut: (risk_of(cut.features).cost + cut.doubt, cut.pattern))


def _gives(pattern: str, text: str, part: str, start: int = 0) -> bool:
    """Whether the pattern cuts the part from the text, and not an equal one that ends before `start`."""
    found = re.search(pattern, text)
    return found is not None and found.end(1) > start and squashed(found[1]) == squashed(part)


def _text_to_cut(location: ValueLocation) -> tuple[bool, str]:
    """Return whether to keep lines, and the text. A line's end is the best bound for a part that lies in one line."""
    if location.is_whole and not (location.attribute or location.json or location.html):
        text = visible_text(location.node, lines=True, hidden=location.hidden)
        part = squashed(location.part or "")
        if "\n" in text and any(part in squashed(line) for line in text.split("\n")):
            return True, text
    return False, location.uncut


def _split_readings(location: ValueLocation, items: Sequence[str], name: str, may_cut: bool) -> Iterator[Reading]:
    if len(location.node.text) >= 4 * sum(map(len, items)) + _LONG:
        return
    lines, text = _text_to_cut(location)
    found = list_in(text, items)
    if found is None:
        return
    whole = Property(name=name, attribute=location.attribute, lines=lines, hidden=location.hidden)
    if found.text == text.strip():
        yield Reading(feature("split_whole_text"), replace(whole, steps=(found.step,)))
    elif may_cut:
        for cut in _safest_first(cuts_for(text, found.text, name))[:_CUTS]:
            yield Reading(risk_of(cut.features), replace(whole, steps=(cut.step, found.step)), cut.doubt)
