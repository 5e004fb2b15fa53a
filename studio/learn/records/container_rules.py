"""From a segmentation to the repeating container whose rule gives its records."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from itertools import takewhile

from studio.features import HEADINGS, class_stems, elements, is_blank
from studio.learn.assembly.empty_lists import holder_for
from studio.learn.records.container_search import EXAMPLE, ContainerSearch
from studio.learn.records.containers import as_container, outside_menus
from studio.learn.records.sibling_ranges import range_for
from studio.learn.selectors.marks import tag_part
from studio.model import Property, SiblingRangeRule
from studio.page import BLOCKS, Element, Node, Page, Text
from studio.segment import ElementSegmentation, ExampleSegmentation, Record, SeparatorSegmentation

_LIKE_PARENT = 0.2  # That of an element with the tag and class of one that holds separators.
_SAMPLED_RANGES = 100  # So many records, and the last, show where a range ends.


def container_of(page: Page, contexts: Sequence[Node], found: ExampleSegmentation) -> Property:
    """Return the container that gives the segmentation's records in the contexts. It has no name or children yet."""
    if isinstance(found, SeparatorSegmentation):
        container, records = _between_separators(page, contexts, found), found.examples
    else:
        assert isinstance(found, ElementSegmentation)
        container, records = _from_elements(page, contexts, found)
    is_nested = isinstance(contexts[0], Element)
    return container if is_nested else replace(container, holder=holder_for(page, records))


def with_lone_record(container: Property) -> Property:
    """Return the container with a fallback for a page with one record, and so no separator: their parent is it."""
    if not (container.run and container.run.between):
        return container
    css, xpath = (container.css or "").rpartition(" > ")[0], (container.xpath or "").partition(")/")[0]
    parent_is_marked = "." in css or "#" in css or "@" in xpath
    if not parent_is_marked:
        return container
    children = tuple(replace(child, memory=None) for child in container.children)
    lone = Property(css=css or None, xpath=None if css else f"{xpath})", many=True, children=children)
    return replace(container, otherwise=(lone,))


def _between_separators(page: Page, contexts: Sequence[Node], found: SeparatorSegmentation) -> Property:
    parent, is_bare_tag = found.parents[0], found.step == tag_part(found.step).xpath
    if parent in contexts:
        css, xpath = f"> {found.step}", found.step
    else:
        wanted = dict.fromkeys(_like_siblings(parent), _LIKE_PARENT) | dict.fromkeys(found.parents, 1.0)
        selector = ContainerSearch(contexts, wanted).ranked()[0]
        css = f"{selector.css} > {found.step}" if selector.css and "," not in selector.css else ""
        xpath = f"({selector.xpath})/{found.step}"
    if css and is_bare_tag:
        return Property(css=css, many=True, run=SiblingRangeRule(between=True))
    return Property(xpath=xpath, many=True, run=SiblingRangeRule(between=True))


def _like_siblings(element: Element) -> list[Element]:
    """Return the children of the element's parent that have its tag and class; none if it has no class."""
    classes = element.attr("class")
    siblings = elements(element.parent or ())
    return [one for one in siblings if classes and one.tag == element.tag and one.attr("class") == classes]


def _from_elements(page: Page, contexts: Sequence[Node], found: ElementSegmentation) -> tuple[Property, list[Record]]:
    """Return the container, and the first element of each record that it gives."""
    selection = ContainerSearch(contexts, found.weights | dict.fromkeys(found.start_elements, EXAMPLE))
    selector = selection.ranked()[0]
    starts = selection.matches[selector]
    if not isinstance(contexts[0], Element):
        selector = outside_menus(selector, starts, contexts)
    return as_container(selector, _range_rule(found, starts)), [(start,) for start in starts]


def _range_rule(found: ElementSegmentation, starts: list[Element]) -> SiblingRangeRule | None:
    """Return how far each record reaches from its start, or None if it is one element."""
    if not found.is_range:
        return None
    if found.similarity.period:
        return SiblingRangeRule(size=found.similarity.period)
    stops = {*starts, *found.peers}
    higher_headings = {tag for tag in HEADINGS if starts[0].tag in HEADINGS and tag < starts[0].tag}

    def continues(node: Node) -> bool:
        return node not in stops and getattr(node, "tag", "") not in higher_headings

    sample = starts[:_SAMPLED_RANGES] + starts[_SAMPLED_RANGES:][-1:]
    ranges = [[start, *takewhile(continues, start.next_siblings)] for start in sample]
    closed = [nodes for nodes in ranges if nodes[-1].next_sibling is not None]
    known = (*closed, *(seed.members for seed in found.seeds))
    usual = {_kind(member) for nodes in known for member in elements(nodes[1:])}
    return range_for([[node for node in _without_tail(nodes, usual) if not is_blank(node)] for nodes in ranges])


def _kind(element: Element) -> Hashable:
    return element.tag, class_stems(element)


def _without_tail(nodes: list[Node], usual: set[Hashable]) -> list[Node]:
    """Return the range up to what no other record has. The last under a parent would reach to the parent's end.

    <h2>Spring</h2><p>Sow
    <h2>Autumn</h2><p>Reap</p> <p class=legal>All rights reserved
    """
    for at, node in enumerate(nodes[1:], 1):
        if isinstance(node, Element) and _kind(node) not in usual and node.text.strip() and not _is_in_sentence(node):
            after = next(elements(nodes[at + 1 :]), None)
            if after is None or _kind(after) not in usual or node.tag.startswith("h"):
                return nodes[:at]
    return nodes


def _is_in_sentence(element: Element) -> bool:
    before = element.previous_sibling
    return element.tag not in BLOCKS and isinstance(before, Text) and not is_blank(before)
