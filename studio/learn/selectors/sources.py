"""The nodes from which an example's value could be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from studio.features import EMPHASIS, common_ancestor, is_blank, line_to
from studio.learn.locations import ValueLocation, squashed
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.readings import Readings, line_readings, readings_of, split_readings
from studio.page import BLOCKS, Element, Node, Text, visible_text


class Source(NamedTuple):
    place: ValueLocation
    readings: Readings


def sources(tester: RuleTester, cell: ExpectedValue, name: str, many: bool) -> Iterator[Source]:
    seen: set[ValueLocation] = set()
    for option in cell.options:
        places = [tester.inside(place, cell.context) or place for place in option]
        places[0] = _priced(places[0], cell)
        first, apart = places[0], len({place.node for place in places}) == len(places)
        for place in _equivalents(first, cell.context) if apart or first.json else ():
            if (
                place not in seen
                and not (many and place.is_whole and place.element.tag in ("ul", "ol"))
                and not (tester.quick and place.part and not first.part)
            ):
                seen.add(place)
                yield Source(place, readings_of(place, name, many))
        if len(places) > 1 and not first.json and not (tester.quick and apart):
            yield from _holders(places, cell.context, name, apart)


def _priced(place: ValueLocation, cell: ExpectedValue) -> ValueLocation:
    """The 5 in a title "Pack of 5" is hardly the price."""
    within_another = place.part and any(
        not rival.part and place.part in rival.text == place.uncut for rival in cell.rivals
    )
    return replace(place, cost=place.cost + 2.5) if within_another else place


def _holders(items: Sequence[ValueLocation], context: Node, name: str, apart: bool) -> Iterator[Source]:
    """Where a list's items are the lines of some blocks, or the parts of one text."""
    first = items[0]
    block = next((one for one in line_to(first.node, context)[::-1] if one.tag in BLOCKS), None)
    if block and not first.attribute and not all(item.is_whole and not item.part for item in items):
        yield Source(ValueLocation(block, cost=0.5), line_readings(name))
    holder = common_ancestor(item.node for item in items)
    holder = holder.parent or holder if isinstance(holder, Text) else holder
    if isinstance(holder, Element):
        whole = ValueLocation(holder, first.attribute, cost=first.cost + (1.8 if apart else -1.5))
        yield Source(
            whole,
            split_readings(
                whole,
                [item.text for item in items],
                name,
                cut=not all(item.is_whole and not item.part for item in items),
            ),
        )


def _equivalents(place: ValueLocation, context: Node) -> Iterator[ValueLocation]:
    """The same text is also that of the elements that only wrap it, and a part of the element around it."""
    yield place
    if place.attribute or place.json or place.is_image:
        return
    size, inner = len(squashed(place.uncut)), _only_child(place.node) if place.is_whole else None
    while inner and size:
        yield replace(place, node=inner, cost=place.cost + 0.02)
        inner = _only_child(inner)
    above = line_to(place.node.parent or place.node, context.parent) if place.node != context else []
    linked = place.element.tag == "a" and place.is_whole
    for height, element in enumerate(above[:-5:-1]):
        if element.tag == "tr" or len(element.text) > 40 * size + 2000:
            return
        if len(squashed(visible_text(element))) != size:
            if height < 2 and (place.part or not place.is_whole):
                yield ValueLocation(element, part=place.text, cost=place.cost + (0.2 if place.part else 0.7))
            return
        # Around a link there may be a badge in another record; around a word in bold, the rest of the sentence.
        bias = (
            0.55
            if linked and element.tag not in ("td", "th", "dd")
            else -0.1
            if not place.is_whole or place.element.tag in EMPHASIS
            else 0.0
        )
        yield ValueLocation(element, part=place.part, cost=place.cost + bias)


def _only_child(node: Node) -> Element | None:
    solid = [child for child in islice(node, 8) if not is_blank(child)]
    return solid[0] if len(solid) == 1 and isinstance(solid[0], Element) else None
