"""A repeating container from records whose nodes are all known, as in discovery and repair."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from studio.features import elements, is_blank
from studio.learn.assembly.empty_lists import holder_for
from studio.learn.data.rules import data_container
from studio.learn.records.container_search import ContainerSearch
from studio.learn.records.sibling_ranges import range_for
from studio.learn.selectors.selector import Selector
from studio.learn.selectors.weights import SELECTOR
from studio.model import Property, SiblingRangeRule
from studio.page import FRAME_TAGS, Element, Node, Page, is_data

_BARE_LIST = re.compile(r"(?:h\d \+ )?((?:[uo]l > )?li)")
_NOT_IN_MENUS = f":not(:is({', '.join(FRAME_TAGS)}) *)"


def container_for(page: Page, records: Sequence[Sequence[Node]], within: Node | None = None) -> Property:
    """Return the container that gives these records and no others, or comes nearest. It has no name or children yet."""
    container = container_in(records, [within or page.document])
    return container if within else replace(container, holder=holder_for(page, records))


def container_in(records: Sequence[Sequence[Node]], contexts: Sequence[Node]) -> Property:
    """Return the container for these records under the contexts: by their first elements, or by their separators.

    Separators are tried where the first elements are hard to find, and must be better by a whole record.
    """
    ranges = [nodes for record in records if (nodes := [node for node in record if not is_blank(node)])]
    if ranges and is_data(ranges[0][0]):
        return data_container(list(elements(nodes[0] for nodes in ranges)), contexts)
    one_record = SELECTOR["record_error"]
    best: tuple[float, Property] | None = None
    for starts, sibling_range in _ways_to_bound(ranges):
        search = ContainerSearch(contexts, dict.fromkeys(starts, 1.0))
        selector = search.ranked()[0]
        if best is None or search.cost(selector) + one_record < best[0]:
            best = (search.cost(selector), as_container(selector, sibling_range))
        if best[0] < 2 * one_record:
            break
    assert best
    return best[1]


def as_container(selector: Selector, sibling_range: SiblingRangeRule | None = None) -> Property:
    """Return the container whose records start at the selector's matches."""
    rule = selector.rule
    return Property(css=rule.css, xpath=rule.xpath, many=True, run=sibling_range)


def outside_menus(selector: Selector, records: Sequence[Element], contexts: Sequence[Node]) -> Selector:
    """Return a selector such as `ul > li` guarded against the next page's menus, if it gives the same records so."""
    bare = _BARE_LIST.fullmatch(selector.css)
    if bare is None:
        return selector
    guarded = Selector(selector.risk, bare[1] + _NOT_IN_MENUS)
    matches = [match for context in contexts for match in guarded.finder.every(context)]
    return guarded if matches == list(records) else selector


def _ways_to_bound(ranges: Sequence[Sequence[Node]]) -> Iterator[tuple[list[Element], SiblingRangeRule | None]]:
    """Yield elements that a selector could match, and how they stretch into these records."""
    starts = list(elements(nodes[0] for nodes in ranges))
    start_with_elements = len(starts) == len(ranges)
    if start_with_elements and all(len(nodes) == 1 for nodes in ranges):
        yield starts, None
        return
    if start_with_elements:
        yield starts, range_for(ranges)
    inside = {node for nodes in ranges for node in nodes}
    before = [one for nodes in ranges for one in _next_element(nodes[0].previous_siblings) if one not in inside]
    after = [one for one in _next_element(ranges[-1][-1].next_siblings) if one not in inside]
    separators = [one for one in (*before, *after) if not one.text.strip()]
    parents = list(dict.fromkeys(nodes[0].parent or nodes[0] for nodes in ranges))
    if separators and len(separators) >= len(ranges) - len(parents):
        yield separators, SiblingRangeRule(between=True)
    elif start_with_elements:
        return
    elif before:
        yield before, SiblingRangeRule(between=True)
    elif firsts := [first for nodes in ranges if (first := next(elements(nodes), None))]:
        yield firsts, SiblingRangeRule()
    else:
        yield list(elements(parents)), None


def _next_element(siblings: Iterable[Node]) -> list[Element]:
    """Return the nearest of the siblings in a list, if it is an element."""
    nearest = next((node for node in siblings if not is_blank(node)), None)
    return [nearest] if isinstance(nearest, Element) else []
