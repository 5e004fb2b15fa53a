"""Cheap questions about single nodes and their neighbours."""

from collections.abc import Iterable, Iterator
from itertools import islice

from studio.page import UNSEEN, Element, Node, Text, tidy


def elements(nodes: Iterable[Node | str]) -> Iterator[Element]:
    """Those of the nodes that are elements."""
    return (node for node in nodes if isinstance(node, Element))


def element_of(node: Node) -> Element | None:
    """The node itself if it is an element, or else the element that holds it."""
    holder = node if isinstance(node, Element) else node.parent
    return holder if isinstance(holder, Element) else None


def is_blank(node: Node) -> bool:
    """Whether the node is white space or a comment."""
    return not isinstance(node, Element) and not (isinstance(node, Text) and node.data.strip())


def short_text(node: Node, pieces: int = 6) -> str:
    """The start of a node's text, at a cost that does not grow with the node."""
    return tidy(node.data if isinstance(node, Text) else " ".join(islice(node.stripped_strings, pieces)))


def nodes_beside(node: Node, forward: bool) -> Iterator[Node]:
    """The nodes after this one or before it, nearest first, without the content of scripts and styles."""
    for level in (node, *node.ancestors):
        for sibling in level.next_siblings if forward else level.previous_siblings:
            pending = [sibling]
            while pending:
                current = pending.pop()
                yield current
                if isinstance(current, Element) and current.tag not in UNSEEN:
                    children = list(current)
                    pending += reversed(children) if forward else children
