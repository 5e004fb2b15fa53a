"""Runs of siblings: records and values that have no element of their own."""

import copy
from collections.abc import Iterable

from studio.model import Run
from studio.page import Element, Match, Node


class Runs:
    """Copies each run into an element of its own, so that rules read it like any other record."""

    def __init__(self) -> None:
        self.members: dict[Node, list[Node]] = {}  # By copy: the page's own nodes.
        self._root = Element("runs")  # Selectors are compiled once for each tree, so all copies share one.

    def stretch(self, run: Run, matches: list[Match], many: bool) -> list[Match]:
        starts = [match for match in matches if isinstance(match, Element)]
        found = _between(run, starts) if run.between else _from(run, starts)
        copies: list[Match] = []
        for members in found:
            copies.append(self.hold(members))
            if not many:
                break
        return copies

    def hold(self, members: list[Node]) -> Element:
        holder = Element("run", children=map(copy.copy, members))
        self._root.append(holder)
        self.members[holder] = members
        return holder

    def holder_of(self, node: Node) -> Node | None:
        """The copy that is or holds the node."""
        return next((step for step in (node, *node.ancestors) if step.parent == self._root), None)

    def copied(self, node: Node, holder: Node) -> Node | None:
        """The node's twin in this copy, or None where the run does not hold it."""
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
        """The page's own node for one in a copy; for the copy itself, the run's first element."""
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


def _from(run: Run, starts: list[Element]) -> Iterable[list[Node]]:
    stops = set(starts)
    return (_take(run, start, stops) for start in starts)


def _between(run: Run, separators: list[Element]) -> Iterable[list[Node]]:
    stops, parents = set(separators), set()
    for separator in separators:
        firsts = [separator.next_sibling]
        if (parent := separator.parent) and parent not in parents:
            parents.add(parent)
            firsts.insert(0, parent[0])
        runs = (_take(run, first, stops) for first in firsts if first and first not in stops)
        yield from (nodes for nodes in runs if any(isinstance(node, Element) or node.text.strip() for node in nodes))


def _take(run: Run, first: Node, stops: set[Element]) -> list[Node]:
    members, elements = [first], int(isinstance(first, Element))
    for sibling in first.next_siblings:
        if isinstance(sibling, Element):
            elements += 1
            if sibling in stops or (run.until and sibling.matches(run.until)) or elements > (run.size or elements):
                break
        members.append(sibling)
    return members
