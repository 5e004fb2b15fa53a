"""Where values and records are on a page."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice, takewhile

from studio.extract import Widget, joined, json_values, widget_of
from studio.features import line_to
from studio.page import (
    BLOCKS,
    UNSEEN,
    Element,
    Match,
    Node,
    Page,
    Text,
    html_of,
    image_address,
    is_former_price,
    tidy,
    visible_text,
)

_FIGURE_LENGTH, _STRUCK_DEPTH = 40, 3  # Characters in a price, and elements between it and what strikes it out.


@dataclass(frozen=True)
class ValueLocation:
    """An element's text, a text node, an attribute, a range of siblings, a JSON value, or a part of one of these."""

    node: Node
    attribute: str | None = None
    part: str | None = None
    last: Node | None = None  # The value runs over the siblings from `node` to this one.
    json: str | None = None
    item: str | None = None  # Which of the values at that JSON path.
    html: str | None = None  # The node is a string of data, and this CSS finds the value in its HTML.
    nth: int = 0  # How often the part stands earlier in the text, as another value.
    own: bool = False  # Of the range up to `last`, only the text nodes.
    hidden: bool = False  # With the text of hidden descendants.
    cost: float = field(default=0.0, compare=False)  # How unlikely it is that the example meant this location.

    @property
    def element(self) -> Element:
        """The element that holds the whole value."""
        holder = self.node if self.is_whole else self.node.parent
        assert isinstance(holder, Element)
        return holder

    @property
    def is_whole(self) -> bool:
        """Whether it is one element, and not a text node or a range of siblings."""
        return isinstance(self.node, Element) and self.last in (None, self.node)

    @property
    def is_uncut_element(self) -> bool:
        return self.is_whole and not self.part

    @property
    def is_image(self) -> bool:
        return isinstance(self.node, Element) and self.node.tag == "img" and not (self.attribute or self.last)

    @property
    def widget(self) -> Widget | None:
        """The stars, icon or form control that it is, if it has no words of its own."""
        if not self.is_whole or self.attribute or self.json or self.hidden:
            return None
        return widget_of(self.element)

    @property
    def is_struck(self) -> bool:
        """Whether it is a figure that is struck out, or marked as a former price."""
        if self.attribute or self.json or not re.search(r"\d", self.node.text[:_FIGURE_LENGTH]):
            return False
        around = islice((self.element, *self.element.ancestors), _STRUCK_DEPTH + 1)
        return any(isinstance(one, Element) and is_former_price(one) for one in around)

    @property
    def nodes(self) -> list[Node]:
        if self.last is None or self.last == self.node:
            return [self.node]
        return [self.node, *takewhile(lambda sibling: sibling != self.last, self.node.next_siblings), self.last]

    @cached_property
    def uncut(self) -> str:
        """What a rule reads here, before any part is cut from it."""
        if self.item:
            return self.item
        if self.html:
            inner = html_of(self.node.text).select_one(self.html)
            return ValueLocation(inner, self.attribute).uncut if inner else ""
        if self.json:
            source = self.element.attr(self.attribute) if self.attribute else self.node.text
            return next(iter(json_values(source or "", self.json)), "")
        if self.attribute:
            return tidy(self.element.attr(self.attribute) or "")
        if self.is_image:
            return image_address(self.element) or ""
        if self.is_whole:
            widget = self.widget
            return widget.text if widget else visible_text(self.node, hidden=self.hidden)
        nodes = [node for node in self.nodes if isinstance(node, Text) or not (self.own or _is_unseen(node))]
        return joined([node.data if isinstance(node, Text) else node for node in nodes], False, self.hidden) or ""

    @property
    def text(self) -> str:
        return self.uncut if self.part is None else self.part


@dataclass(frozen=True)
class LocatedRecord:
    """One record: its element or its run of siblings (the document, on a single-record page), and its values."""

    page: Page
    nodes: tuple[Node, ...]
    values: dict[str, ValueLocation | list[ValueLocation] | list[LocatedRecord] | None]


def nearest_block(node: Node, within: Node | None) -> Element | None:
    """Return the innermost block element that is the node or holds it, below `within`."""
    return next((element for element in line_to(node, within)[::-1] if element.tag in BLOCKS), None)


def node_of(match: Match, context: Node) -> Node | None:
    """Return a selector's match as a node. XPath gives only the text of a text node, which is sought in the context."""
    if not isinstance(match, str):
        return match
    return next((node for node in context.descendants if isinstance(node, Text) and node.data == match), None)


def _is_unseen(node: Node) -> bool:
    return isinstance(node, Element) and node.tag in UNSEEN
