"""Cheap questions about single nodes and their neighbours."""

from collections.abc import Iterable, Iterator
from itertools import islice

from studio.features.limits import PATH_STEPS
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


def line_to(node: Node, within: Node | None) -> list[Element]:
    """The elements from below `within` down to the node, the node included if it is one."""
    line: list[Element] = []
    step: Node | None = element_of(node)
    while isinstance(step, Element) and step != within and len(line) < PATH_STEPS:
        line.append(step)
        step = step.parent
    return line[::-1]


def holds(outer: Node, node: Node) -> bool:
    """Whether `outer` is the node or one of its ancestors."""
    return outer == node or any(outer == above for above in node.ancestors)


def common_ancestor(nodes: Iterable[Node]) -> Node:
    """The deepest node that is or holds each of them; the first one's root, if some are in a record's copy."""
    first, *others = nodes
    line = [first, *first.ancestors]
    for other in others:
        above = {other, *other.ancestors}
        line = [step for step in line if step in above] or line[-1:]
    return line[0]


def child_towards(parent: Node, node: Node) -> Node | None:
    """The child of `parent` that is or holds the node."""
    return next((step for step in (node, *node.ancestors) if step.parent == parent), None)


def position(node: Node) -> list[int]:
    """A key that sorts nodes into the order of the page."""
    return [sum(1 for _ in step.previous_siblings) for step in (node, *node.ancestors)][::-1]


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
