"""The nodes from which an example's value could be read."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from typing import NamedTuple

from studio.cutting import squashed
from studio.features import EMPHASIS, common_ancestor, is_blank, line_to
from studio.learn.candidates.readings import Readings, line_readings, readings_of, split_readings
from studio.learn.locations import ValueLocation, nearest_block
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.risk import NO_RISK, Risk, feature, risk
from studio.page import Element, Node, Text, visible_text

_WRAPPERS = 4  # Levels above a value that are tried.
_CUT_WRAPPERS = 2  # Those from whose text it may be cut.


class Source(NamedTuple):
    """A node, the ways to read the value there, and the risk of choosing this node."""

    location: ValueLocation
    readings: Readings
    risk: Risk


def sources(tester: RuleTester, example: ExpectedValue, name: str, many: bool) -> Iterator[Source]:
    """Yield the sources for each way to place the example. For a list, they are its first item, or hold all items."""
    seen: set[ValueLocation] = set()
    for option in example.options:
        items = [tester.inside(location, example.context) or location for location in option]
        first, are_apart = items[0], len({item.node for item in items}) == len(items)
        own_risk = risk(location_cost=first.cost, part_of_other_value=_is_part_of_rival(first, example))
        if are_apart or first.json:
            for location, more in _equivalents(first, example.context):
                is_whole_list = many and location.is_whole and location.element.tag in ("ul", "ol")
                needs_slow_cut = tester.quick and location.part and not first.part
                if location not in seen and not is_whole_list and not needs_slow_cut:
                    seen.add(location)
                    yield Source(location, readings_of(location, name, many), own_risk + more)
        if len(items) > 1 and not first.json and not (tester.quick and are_apart):
            yield from _lines(items, example.context, name)
            yield from _text_to_split(items, name, are_apart, own_risk)


def _is_part_of_rival(location: ValueLocation, example: ExpectedValue) -> bool:
    """Whether it is cut from another value of the record. The 5 in the title "Pack of 5" is hardly the price."""
    if not location.part:
        return False
    whole = location.uncut
    return location.part in whole and any(not rival.part and rival.text == whole for rival in example.rivals)


def _lines(items: Sequence[ValueLocation], context: Node, name: str) -> Iterator[Source]:
    """Yield the block whose lines the items may be, as in `<p>flour<br>salt</p>`."""
    block = nearest_block(items[0].node, context)
    if block and not items[0].attribute and not all(item.is_uncut_element for item in items):
        yield Source(ValueLocation(block), line_readings(name), feature("items_as_lines"))


def _text_to_split(items: Sequence[ValueLocation], name: str, are_apart: bool, own_risk: Risk) -> Iterator[Source]:
    """Yield the element whose text has all the items, as in `<p>flour, salt</p>`."""
    holder = common_ancestor(item.node for item in items)
    if isinstance(holder, Text):
        holder = holder.parent or holder
    if isinstance(holder, Element):
        whole = ValueLocation(holder, items[0].attribute)
        may_cut = not all(item.is_uncut_element for item in items)
        readings = split_readings(whole, [item.text for item in items], name, may_cut)
        only_spaces_between = squashed(whole.uncut) == squashed("".join(item.text for item in items))
        features = feature("items_split_from_nodes" if are_apart else "items_split_from_text")
        yield Source(
            whole, readings, own_risk + features + risk(items_split_at_spaces=are_apart and only_spaces_between)
        )


def _equivalents(location: ValueLocation, context: Node) -> Iterator[tuple[ValueLocation, Risk]]:
    """Yield the location, and the other elements that give the same text, each with its further risk.

    <p>Title: <b><a>Dune</a></b></p>      <a> and <b> as they are, and <p> with a cut
    """
    yield location, NO_RISK
    if location.attribute or location.json or location.is_image:
        return
    size = len(squashed(location.uncut))
    inner = _only_child(location.node) if location.is_whole else None
    while inner and size:
        yield replace(location, node=inner), feature("inner_wrapper")
        inner = _only_child(inner)
    if location.node != context and not location.widget:
        yield from _wrappers(location, size, context)


def _wrappers(location: ValueLocation, size: int, context: Node) -> Iterator[tuple[ValueLocation, Risk]]:
    above = line_to(location.node.parent or location.node, context.parent)[::-1]
    for height, element in enumerate(above[:_WRAPPERS]):
        if element.tag == "tr" or len(element.text) > 40 * size + 2000:
            return
        if len(squashed(visible_text(element))) != size:
            if height < _CUT_WRAPPERS and not location.is_uncut_element:
                features = feature("wider_cut" if location.part else "cut_from_parent")
                yield ValueLocation(element, part=location.text), features
            return
        yield ValueLocation(element, part=location.part), _wrapper_risk(location, element)


def _wrapper_risk(location: ValueLocation, wrapper: Element) -> Risk:
    if location.is_whole and location.element.tag == "a" and wrapper.tag not in ("td", "th", "dd"):
        return feature("wrapper_of_link")
    if not location.is_whole or location.element.tag in EMPHASIS:
        return feature("wrapper_of_emphasis")
    return NO_RISK


def _only_child(node: Node) -> Element | None:
    children = [child for child in islice(node, 8) if not is_blank(child)]
    return children[0] if len(children) == 1 and isinstance(children[0], Element) else None
