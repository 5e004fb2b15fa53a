"""Routes to values that are no element: a text node, or a stretch of siblings."""

from collections.abc import Iterator, Sequence
from itertools import islice

from studio.features import SURE, elements, is_blank, label_before, mentions_name
from studio.learn.locations import ValueLocation
from studio.learn.selectors.labels import text_conditions, text_test
from studio.learn.selectors.marks import marks_of, tag_test
from studio.learn.selectors.paths import POSITION, Selector
from studio.page import Element, Node, Text

_SEEN = "[not(self::script or self::style)]"
_PROSE = 30  # A text this long may have words in bold, or links, in another record.


def span_routes(place: ValueLocation, holders: Sequence[Selector], name: str) -> Iterator[Selector]:
    """`holders` lead to the element of which the place's nodes are children; with no XPath, it is the context."""
    for tail, alone in _tails(place, name):
        if alone and holders and holders[0].xpath:
            yield tail._replace(cost=tail.cost + 0.9, xpath=f".//{tail.xpath}")
        for holder in holders:
            start = f"({holder.xpath})[1]/" if holder.xpath and tail.join else f"{holder.xpath}/" * bool(holder.xpath)
            cost, doubt = tail.cost + holder.cost * (0.8 if alone else 1.0), tail.doubt + holder.doubt
            yield Selector(cost, "", start + tail.xpath, doubt, holder.column, tail.join)


def _tails(place: ValueLocation, name: str) -> Iterator[tuple[Selector, bool]]:
    """Each with whether it says enough to do without its holder."""
    if place.own:
        yield Selector(0.45, xpath="text()", join=True), False
        return
    starts = list(_starts(place.node, name))
    if isinstance(place.node, Text) and place.last is None:
        yield from _text_nodes(place, starts, name)
    prose = 0.0 if len(place.text) > _PROSE or place.last else 0.4
    for cost, stop in _stops(place.last or place.node):
        for start, alone in starts:
            if stop is None:
                xpath = f"{start.xpath}/following-sibling::node(){_SEEN}"
            else:
                nearest = f"preceding-sibling::*[self::{stop} or self::{start.xpath}][1]/self::{start.xpath}"
                xpath = f"node()[not(self::{stop})][{nearest}]{_SEEN}"
            yield (
                start._replace(
                    cost=start.cost + cost + (0.0 if alone and stop == "br" else prose) + 0.1,
                    xpath=xpath,
                    join=True,
                ),
                alone,
            )
        if not any(not is_blank(node) and node.text.strip() for node in islice(place.node.previous_siblings, 20)):
            until = f"[not(self::{stop} or preceding-sibling::{stop})]" if stop else ""
            yield Selector(0.3 + cost + prose, xpath=f"node(){until}{_SEEN}", join=True), False


def _text_nodes(
    place: ValueLocation, starts: list[tuple[Selector, bool]], name: str
) -> Iterator[tuple[Selector, bool]]:
    before, after = (
        sum(isinstance(node, Text) and bool(node.data.strip(" \t\r\n")) for node in islice(side, 200))
        for side in (place.node.previous_siblings, place.node.next_siblings)
    )
    texts = "text()[normalize-space()]"
    if not before and not after:
        yield Selector(0.45, xpath="text()", join=True), False
    yield (
        Selector(POSITION + 0.1 * before if before else 0.5 + 0.4 * bool(after), xpath=f"{texts}[{before + 1}]"),
        False,
    )
    if before and not after:
        yield Selector(POSITION, xpath=f"{texts}[last()]"), False
    for start, alone in starts:
        xpath = f"{start.xpath}/following-sibling::node()[normalize-space()][1]/self::text()"
        yield start._replace(cost=start.cost + 0.3, xpath=xpath), alone
    for cost, condition, doubt in text_conditions(place.uncut, place.part, name):
        yield Selector(cost - 0.6, xpath=f"text()[{condition}]", doubt=doubt), cost < 2


def _starts(first: Node, name: str) -> Iterator[tuple[Selector, bool]]:
    """The elements after which the value begins."""
    label = label_before(first, first.parent)
    if label and isinstance(label.node, Element) and (test := text_test(label.node)):
        yield Selector(0.0, xpath=test, doubt=SURE if mentions_name(label.text, name) else label.doubt), True
    for element in _nearest(first.previous_siblings):
        for mark in marks_of(element)[:2]:
            yield Selector(0.6 * mark.cost, xpath=mark.xpath), mark.cost < 1.5
        tag = tag_test(element.tag).xpath
        count = sum(other.tag == element.tag for other in elements(element.previous_siblings))
        counted = f"[count(preceding-sibling::{tag}) = {count}]" if count else f"[not(preceding-sibling::{tag})]"
        yield Selector(POSITION - 0.4 + 0.1 * count if count else 0.8, xpath=tag + counted), False


def _stops(last: Node) -> Iterator[tuple[float, str | None]]:
    """The elements before which it ends; None for the end of its holder."""
    following = _nearest(last.next_siblings)
    lined = any(one.tag == "br" for one in elements(islice(last.previous_siblings, 20)))
    if not any(node.text.strip() for node in islice(last.next_siblings, 20) if not is_blank(node)):
        yield 0.05 + 0.3 * lined, None
    for element in following:
        yield 0.1 * (element.tag != "br"), tag_test(element.tag).xpath
        yield from ((0.2, mark.xpath) for mark in marks_of(element)[:1])
    if not following:
        yield 0.1 if lined else 0.5, "br"


def _nearest(siblings: Iterator[Node]) -> list[Element]:
    """The next element, and where that is a break or an image, the next with text too."""
    found: list[Element] = []
    for node in islice(siblings, 12):
        if isinstance(node, Element) and (not found or node.text.strip()):
            found.append(node)
        if not is_blank(node) and node.text.strip():
            break
    return found
