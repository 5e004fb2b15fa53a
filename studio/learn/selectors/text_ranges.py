"""Selectors for a value that is no element: a text node, or a range of siblings.

<td><b>Author:</b> Ann <i>Lee</i><br>
    <b>Year:</b> 1999</td>               the nodes after "Author:", up to the next <br>
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from studio.features import elements, is_blank, label_before
from studio.learn.locations import ValueLocation
from studio.learn.selectors.labels import label_doubt, text_conditions, text_step
from studio.learn.selectors.marks import marks_of, tag_part
from studio.learn.selectors.risk import NO_RISK, Risk, feature, risk
from studio.learn.selectors.selector import Selector
from studio.learn.selectors.weights import STRONG_MARK
from studio.page import Element, Node, Text

_VISIBLE = "[not(self::script or self::style)]"
_TEXTS = "text()[normalize-space()]"
_PROSE = 30  # A text this long may have words in bold, or links, in another record.
_SIBLINGS = 20  # That are looked at on each side.


class _Inner(NamedTuple):
    """A selector among the children of the value's parent."""

    selector: Selector
    is_specific: bool = False  # It names a label or a good mark, so it can do without the parent.


def text_range_selectors(location: ValueLocation, parents: Sequence[Selector], name: str) -> Iterator[Selector]:
    """Yield selectors for the location's nodes. `parents` lead to their parent; one with no XPath is the record."""
    for inner, is_specific in _inner_selectors(location, name):
        if is_specific and parents and parents[0].xpath:
            yield inner.plus(feature("without_parent"))._replace(xpath=f".//{inner.xpath}")
        for parent in parents:
            xpath = inner.xpath
            if parent.xpath:
                xpath = f"({parent.xpath})[1]/{xpath}" if inner.join else f"{parent.xpath}/{xpath}"
            features = inner.risk + (parent.risk.share("parent_of_labelled_text") if is_specific else parent.risk)
            yield Selector(features, "", xpath, inner.doubt + parent.doubt, parent.column, inner.join)


def every_text_selector(parent: Selector) -> Selector:
    """Return the selector for a list whose items are the parent's text nodes."""
    return parent.plus(feature("every_text"))._replace(css="", xpath=f"{parent.xpath or '.'}/{_TEXTS}")


def _inner_selectors(location: ValueLocation, name: str) -> Iterator[_Inner]:
    if location.own:
        yield _Inner(Selector(feature("own_text"), xpath="text()", join=True))
        return
    starts = list(_starts(location.node, name))
    if isinstance(location.node, Text) and location.last is None:
        yield from _text_node_by_position(location.node)
        yield from _text_node_by_context(location, starts, name)
    yield from _ranges(location, starts)


def _text_node_by_position(text: Text) -> Iterator[_Inner]:
    before, after = _count_texts(text.previous_siblings), _count_texts(text.next_siblings)
    if not before and not after:
        yield _Inner(Selector(feature("own_text"), xpath="text()", join=True))
    features = risk(position=1, siblings_before=before) if before else risk(first_text=1, more_text_follows=after > 0)
    yield _Inner(Selector(features, xpath=f"{_TEXTS}[{before + 1}]"))
    if before and not after:
        yield _Inner(Selector(feature("position"), xpath=f"{_TEXTS}[last()]"))


def _count_texts(siblings: Iterable[Node]) -> int:
    """Return how many text nodes XPath's `normalize-space` finds not to be empty."""
    return sum(isinstance(node, Text) and bool(node.data.strip(" \t\r\n")) for node in islice(siblings, 200))


def _text_node_by_context(location: ValueLocation, starts: list[_Inner], name: str) -> Iterator[_Inner]:
    for start, is_specific in starts:
        xpath = f"{start.xpath}/following-sibling::node()[normalize-space()][1]/self::text()"
        yield _Inner(start.plus(feature("text_after_element"))._replace(xpath=xpath), is_specific)
    for condition in text_conditions(location.uncut, location.part, name):
        features = condition.risk + feature("text_with_condition")
        yield _Inner(Selector(features, xpath=f"text()[{condition.xpath}]", doubt=condition.doubt), condition.is_label)


def _ranges(location: ValueLocation, starts: list[_Inner]) -> Iterator[_Inner]:
    """Yield a selector for each pair of a start and a stop. The parent's own start is one, if no text comes first."""
    is_short = len(location.text) <= _PROSE and not location.last
    for stop_risk, stop in _stops(location.last or location.node):
        for start, is_specific in starts:
            is_labelled_line = is_specific and stop == "br"
            features = stop_risk + risk(range_for_short_text=is_short and not is_labelled_line, range_after_element=1)
            yield _Inner(start.plus(features)._replace(xpath=_between(start.xpath, stop), join=True), is_specific)
        if not _has_text(location.node.previous_siblings):
            until = f"[not(self::{stop} or preceding-sibling::{stop})]" if stop else ""
            features = stop_risk + risk(range_from_start=1, range_for_short_text=is_short)
            yield _Inner(Selector(features, xpath=f"node(){until}{_VISIBLE}", join=True))


def _between(start: str, stop: str | None) -> str:
    if stop is None:
        return f"{start}/following-sibling::node(){_VISIBLE}"
    follows_start = f"preceding-sibling::*[self::{stop} or self::{start}][1]/self::{start}"
    return f"node()[not(self::{stop})][{follows_start}]{_VISIBLE}"


def _starts(first: Node, name: str) -> Iterator[_Inner]:
    """Yield steps for the element after which the value begins: by its text, its marks and its position."""
    label = label_before(first, first.parent)
    if label and isinstance(label.node, Element) and (step := text_step(label.node)):
        yield _Inner(Selector(NO_RISK, xpath=step, doubt=label_doubt(label, name)), is_specific=True)
    for element in _nearest_elements(first.previous_siblings):
        for mark in marks_of(element)[:2]:
            yield _Inner(Selector(mark.risk.share("start_of_range"), xpath=mark.xpath), mark.cost < STRONG_MARK)
        tag = tag_part(element.tag).xpath
        if count := sum(other.tag == element.tag for other in elements(element.previous_siblings)):
            features = risk(start_at_nth_of_tag=1, siblings_before=count)
            yield _Inner(Selector(features, xpath=f"{tag}[count(preceding-sibling::{tag}) = {count}]"))
        else:
            yield _Inner(Selector(feature("start_at_first_of_tag"), xpath=f"{tag}[not(preceding-sibling::{tag})]"))


def _stops(last: Node) -> Iterator[tuple[Risk, str | None]]:
    """Yield steps for the element before which the value ends; None for the end of its parent."""
    following = _nearest_elements(last.next_siblings)
    has_lines = any(one.tag == "br" for one in elements(islice(last.previous_siblings, _SIBLINGS)))
    if not _has_text(last.next_siblings):
        yield feature("stop_at_end_of_lines" if has_lines else "stop_at_end"), None
    for element in following:
        yield risk(stop_at_tag=element.tag != "br"), tag_part(element.tag).xpath
        for mark in marks_of(element)[:1]:
            yield feature("stop_at_mark"), mark.xpath
    if not following:
        yield feature("stop_at_tag" if has_lines else "stop_at_unseen_break"), "br"


def _has_text(siblings: Iterable[Node]) -> bool:
    return any(not is_blank(node) and node.text.strip() for node in islice(siblings, _SIBLINGS))


def _nearest_elements(siblings: Iterable[Node]) -> list[Element]:
    """Return the next element. Where that is a break or an image, also the next one with text."""
    found: list[Element] = []
    for node in islice(siblings, 12):
        if isinstance(node, Element) and (not found or node.text.strip()):
            found.append(node)
        if not is_blank(node) and node.text.strip():
            break
    return found
