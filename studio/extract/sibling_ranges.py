"""Ranges of siblings: records and values that have no element of their own.

    <h2>Spring</h2> <p>Sow</p> <p>Water</p>
    <h2>Summer</h2> <p>Weed</p>

Each range is copied into an element of its own, so that rules read it like any other record.
"""

import copy
from collections.abc import Iterable

from studio.model import SiblingRangeRule
from studio.page import Element, Match, Node


class SiblingRangeCopies:
    """The copies of one page's sibling ranges, and the way between a copy and the page's own nodes."""

    def __init__(self) -> None:
        self.members: dict[Node, list[Node]] = {}  # By copy: the page's own nodes.
        self._root = Element("ranges")  # Selectors are compiled once for each tree, so all copies share one.

    def stretch(self, run: SiblingRangeRule, matches: list[Match], many: bool) -> list[Match]:
        """A copy of the range that each match starts or separates. Without `many`, only of the first."""
        starts = [match for match in matches if isinstance(match, Element)]
        found = _between(run, starts) if run.between else _from(run, starts)
        copies: list[Match] = []
        for members in found:
            copies.append(self.hold(members))
            if not many:
                break
        return copies

    def hold(self, members: list[Node]) -> Element:
        """A new element that holds copies of these nodes."""
        holder = Element("run", children=map(copy.copy, members))
        self._root.append(holder)
        self.members[holder] = members
        return holder

    def holder_of(self, node: Node) -> Node | None:
        """The copy that is or holds the node."""
        return next((step for step in (node, *node.ancestors) if step.parent == self._root), None)

    def copied(self, node: Node, holder: Node) -> Node | None:
        """The node's twin in this copy, or None where the range does not hold it."""
        members = self.members[holder]
        places: list[Node] = []
        for step in (node, *node.ancestors):
            if step in members:
                twin = holder[members.index(step)]
                for below in reversed(places):
                    twin = twin[sum(1 for _ in below.previous_siblings)]
                return twin
            places.append(step)
        return None

    def original(self, node: Node) -> Node:
        """The page's own node for one in a copy; for the copy itself, the range's first element."""
        if not self.members:
            return node
        line = [node, *node.ancestors]
        if line.pop() != self._root:
            return node
        members = self.members[line.pop()]
        if not line:
            return self.original(next((member for member in members if isinstance(member, Element)), members[0]))
        places = [sum(1 for _ in step.previous_siblings) for step in reversed(line)]
        found = members[places[0]]
        for place in places[1:]:
            found = found[place]
        return self.original(found)


def _from(run: SiblingRangeRule, starts: list[Element]) -> Iterable[list[Node]]:
    """The range that each of these elements starts."""
    stops = set(starts)
    return (_take(run, start, stops) for start in starts)


def _between(run: SiblingRangeRule, separators: list[Element]) -> Iterable[list[Node]]:
    """The ranges before, between and after the separators, less the blank ones."""
    stops, parents = set(separators), set()
    for separator in separators:
        firsts = [separator.next_sibling]
        if (parent := separator.parent) and parent not in parents:
            parents.add(parent)
            firsts.insert(0, parent[0])
        ranges = (_take(run, first, stops) for first in firsts if first and first not in stops)
        yield from (nodes for nodes in ranges if any(isinstance(node, Element) or node.text.strip() for node in nodes))


def _take(run: SiblingRangeRule, first: Node, stops: set[Element]) -> list[Node]:
    """The node and its next siblings, up to a stop or the rule's own end."""
    members, elements = [first], int(isinstance(first, Element))
    for sibling in first.next_siblings:
        if isinstance(sibling, Element):
            elements += 1
            if sibling in stops or (run.until and sibling.matches(run.until)) or elements > (run.size or elements):
                break
        members.append(sibling)
    return members
