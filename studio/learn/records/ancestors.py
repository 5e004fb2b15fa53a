"""How far an element is from being in the same list as the examples, judged by what stands above it."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import islice, takewhile

from rapidfuzz.distance import Levenshtein

from studio.features import (
    class_stems,
    common_ancestor,
    elements,
    is_heading_row,
    line_to,
    semantic_classes,
    short_text,
    stable_id,
)
from studio.learn.records.signature import FORMATTING, looks_of, slot_of
from studio.page import Element, Node

FAR = 1.6  # From this distance on, an element is no record, whatever it holds.
_STEP = 0.3  # What each difference on the way up adds.
_CLASS = 1.0
_ID = 0.95
_LOOKS = 0.2
_COLUMN = 0.3
_LEVEL = 0.07
_REGION = 1.2
_REGIONS = frozenset({"nav", "aside", "header", "footer", "thead", "tfoot", "select", "head"})


class Holders:
    """`parents` are those of the example records."""

    def __init__(self, parents: Sequence[Node]) -> None:
        self.parents = parents[:3]
        self.known: dict[Node | None, float] = {None: FAR, **dict.fromkeys(parents, 0.0)}
        self.lines: dict[Node | None, list[Element]] = {}
        self._unlike = cache(_unlike)  # Many lines share their upper elements.
        self.forks = {parent: self._fork(parent) for parent in self.parents}

    def distance(self, element: Element) -> float:
        parent = element.parent
        if parent is not None and parent not in self.known:
            self.known[parent] = min(self._apart(self._line(parent), own) for own in self.parents)
        return self.known[parent]

    def _apart(self, line: list[Element], parent: Node) -> float:
        own, fork = self._line(parent), self.forks[parent]
        if abs(len(line) - len(own)) > 4:
            return FAR
        common = sum(1 for _ in takewhile(bool, map(Element.__eq__, line, own)))
        theirs, mine = [one.tag for one in line[common:]], [one.tag for one in own[common:]]
        distance = _STEP * Levenshtein.distance(theirs, mine) + _LEVEL * max(fork - common, 0) * bool(common)
        distance += _REGION * bool(_REGIONS.intersection(theirs).difference(mine))
        for height, (one, other) in enumerate(zip(line[common:][::-1], own[common:][::-1], strict=False), 1):
            if distance < FAR and one.tag == other.tag:
                other_column = one.tag == "td" and len(own) - height > fork and slot_of(one) != slot_of(other)
                distance += self._unlike(one, other) + _COLUMN * other_column
        return distance

    def _fork(self, parent: Node) -> int:
        """The depth at which the examples on this page part."""
        together = [other for other in self.parents if self._line(other)[:1] == self._line(parent)[:1]]
        return len(self._line(common_ancestor(together))) if self._line(parent) else 0

    def _line(self, node: Node) -> list[Element]:
        """The elements down to the node, less those that only format."""
        if node not in self.lines:
            above = self.lines.get(node.parent)
            steps = [node] if above is not None and isinstance(node, Element) else line_to(node, None)
            self.lines[node] = [*(above or ()), *(step for step in steps if step.tag not in FORMATTING)]
        return self.lines[node]


def _unlike(one: Element, other: Element) -> float:
    mine, theirs = semantic_classes(one), semantic_classes(other)
    if mine == theirs or mine & theirs:
        distance = 0.15 * (class_stems(one) != class_stems(other))
    else:
        distance = _CLASS * (1 if mine and theirs else 0.4)
    if len(ids := {id_stem(one), id_stem(other)}) > 1:
        distance += _ID * (0.25 if mine & theirs else 1 if all(ids) else 0.5)
    if one.tag == "table" and (heads := _headings(one)) and (others := _headings(other)):
        distance += _REGION * (heads != others)
    return distance + _LOOKS * (looks_of(one) != looks_of(other))


def id_stem(element: Element) -> str:
    """ "post" for `post-17`, and nothing for a generated id."""
    name = element.attr("id") or ""
    if not name and element.tag in ("select", "form"):
        return element.attr("name") or ""
    return re.sub(r"[\d_-]+", "", name) if stable_id(element) or re.fullmatch(r"\D{3,}\d+", name) else ""


def _headings(table: Element) -> list[str]:
    """But for the first, which may name the group that the table shows."""
    rows = filter(is_heading_row, islice(table.iter_elements("tr"), 1))
    return [short_text(cell) for row in rows for cell in elements(row)][1:]
