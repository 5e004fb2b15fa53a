"""What a page shows before and after its list, where a site states the list's size."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

from studio.extract.locating import Locator
from studio.model import Property, Wrapper, walk
from studio.page import BLOCKS, Element, Node, Page, Text, is_hidden, tidy

_DIGIT = re.compile(r"\d")
_NODES = 1500  # No more are read on each side of the list.
_WORDY_CHARACTERS = 40  # An inline element with more text and no digit is no part of a count.
_CONTROLS = frozenset({"a", "button", "select", "label", "textarea", "svg"})
_UNRELATED = (
    "aside, [role=complementary], body > footer, [role=contentinfo], dialog, [role=dialog], .modal, "
    "#cart, #basket, #minicart, .cart, .basket, .minicart, .mini-cart, .shopping-cart, .facet, .facets, "
    ".carousel, .slider, .swiper, .related, .reviews, #reviews, .comments, #comments"
)


class Line(NamedTuple):
    text: str
    block: Element  # The element whose own text it is.


class Surroundings:
    """The lines with digits, and the links that are numbers, outside the records."""

    def __init__(self, page: Page, wrapper: Wrapper) -> None:
        self.lines: list[Line] = []
        self.numbered_links: list[Element] = []
        if ends := list_ends(page, wrapper):
            self._read_side(ends[0], before=True)
            self._read_side(ends[1], before=False)
        elif body := page.document.select_one("body"):
            self._read(body.children, body, _NODES)

    def _read_side(self, record: Node, before: bool) -> None:
        """Reads outward from the list, so that the nearest lines come first."""
        allowance = _NODES
        for node in (record, *record.ancestors):
            if allowance <= 0 or not isinstance(node.parent, Element):
                return
            siblings = list(islice(node.previous_siblings if before else node.next_siblings, allowance))
            allowance = self._read(siblings[::-1] if before else siblings, node.parent, allowance)

    def _read(self, nodes: Iterable[Node], block: Element, allowance: int) -> int:
        """Returns how much of the allowance of nodes is left."""
        pieces: list[str] = []
        pending: list[tuple[Node | None, Element]] = [(None, block)]  # None ends a line.
        pending += [(node, block) for node in reversed(list(nodes))]
        while pending:
            node, block = pending.pop()
            allowance -= 1
            if node is None:
                self._keep("".join(pieces), block)
                pieces.clear()
            elif isinstance(node, Text):
                pieces.append(node.data)
            elif isinstance(node, Element) and not is_hidden(node):
                pending += self._parts(node, block, may_open=allowance > 0)
        return allowance

    def _parts(self, element: Element, block: Element, may_open: bool) -> list[tuple[Node | None, Element]]:
        """What to read in place of the element, last first. Most of a page has no digit and is passed over."""
        text = element.text
        if element.tag in _CONTROLS:
            if element.tag in ("a", "button") and len(text) < 200 and page_number(text):
                self.numbered_links.append(element)
            return [(None, block)]
        is_block = element.tag in BLOCKS
        if not _DIGIT.search(text):
            if is_block or len(text.strip()) > _WORDY_CHARACTERS:
                return [(None, block)]
        elif not may_open or element.matches(_UNRELATED):
            return [(None, block)]
        if is_block:
            return [(None, element), *((child, element) for child in reversed(element.children)), (None, block)]
        return [(Text(" "), block), *((child, block) for child in reversed(element.children)), (Text(" "), block)]

    def _keep(self, text: str, block: Element) -> None:
        if _DIGIT.search(text):
            self.lines.append(Line(tidy(text), block))


def page_number(text: str) -> int | None:
    """The number that a pager's link shows: `7`, `[7]` or `Page 7`."""
    found = re.fullmatch(r"[\s\[(|]*(?:page\s*)?(\d{1,3}[,.]\d{3}|\d{1,6})[\s\])|]*", text, re.IGNORECASE)
    return int(re.sub(r"\D", "", found[1])) if found else None


def list_ends(page: Page, wrapper: Wrapper) -> tuple[Node, Node] | None:
    """The first and last node of the records of the wrapper's list, or None where it has none on this page."""
    trail = _trail_to_list(wrapper)
    locator = Locator(page)
    nodes: list[Node] = [page.document]
    for prop in trail:
        nodes = [match for match in locator.every(prop, nodes[:1])[0] if isinstance(match, Node)] if nodes else []
    if not trail or not nodes or not isinstance(nodes[0], Element):
        return None
    members = locator.ranges.members
    return members.get(nodes[0], nodes)[0], members.get(nodes[-1], nodes)[-1]


def _trail_to_list(wrapper: Wrapper) -> list[Property]:
    """The first bucket, and the containers in it down to the first that repeats."""
    properties = dict(walk(wrapper.buckets[:1]))
    for names, prop in properties.items():
        if prop.many and (prop.children or len(names) == 1):
            return [properties[names[: depth + 1]] for depth in range(len(names))]
    return []
