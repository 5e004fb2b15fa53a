"""How far an element is from being in the same list as the examples, judged by its ancestors.

<main> <ul class=results><li>the example</ul> <ul class=results><li>near</ul> </main>
<aside><ul class=related><li>far</ul></aside>
"""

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
from studio.page import Element, Node
from studio.segment.similarity.signature import FORMATTING, index_of_type, presentation_of
from studio.segment.weights import ANCESTOR_DISTANCE as COST

FAR = 1.6  # From this distance on, an element is no record, whatever it holds.
_PARENTS = 3  # Of the examples, that an element's ancestors are compared with.
_MOST_LEVELS_APART = 4
_REGIONS = frozenset({"nav", "aside", "header", "footer", "thead", "tfoot", "select", "head"})


class AncestorDistance:
    """Measures elements against `parents`, which are those of the example records."""

    def __init__(self, parents: Sequence[Node]) -> None:
        self._parents = parents[:_PARENTS]
        self._known: dict[Node | None, float] = {None: FAR, **dict.fromkeys(parents, 0.0)}
        self._lines: dict[Node | None, list[Element]] = {}
        self._difference = cache(_difference)  # Many lines share their upper elements.
        self._forks = {parent: self._fork(parent) for parent in self._parents}

    def of(self, element: Element) -> float:
        """Return 0 for a sibling of an example, and more the more its ancestors differ from theirs."""
        parent = element.parent
        if parent is not None and parent not in self._known:
            self._known[parent] = min(self._between(self._line(parent), own) for own in self._parents)
        return self._known[parent]

    def _between(self, line: list[Element], parent: Node) -> float:
        """Return the distance between a line of ancestors and that of an example's parent."""
        own, fork = self._line(parent), self._forks[parent]
        if abs(len(line) - len(own)) > _MOST_LEVELS_APART:
            return FAR
        common = sum(takewhile(bool, map(Element.__eq__, line, own)))
        tags, own_tags = [step.tag for step in line[common:]], [step.tag for step in own[common:]]
        distance = COST["other_tag"] * Levenshtein.distance(tags, own_tags)
        if common:
            distance += COST["forks_higher"] * max(fork - common, 0)
        if _REGIONS.intersection(tags).difference(own_tags):
            distance += COST["other_region"]
        upwards = zip(reversed(line[common:]), reversed(own[common:]), strict=False)
        for height, (step, own_step) in enumerate(upwards, 1):
            if distance < FAR and step.tag == own_step.tag:
                distance += self._difference(step, own_step)
                if step.tag == "td" and len(own) - height > fork and index_of_type(step) != index_of_type(own_step):
                    distance += COST["other_column"]
        return distance

    def _fork(self, parent: Node) -> int:
        """Return the depth at which the examples on the parent's page part."""
        together = [other for other in self._parents if self._line(other)[:1] == self._line(parent)[:1]]
        return len(self._line(common_ancestor(together))) if self._line(parent) else 0

    def _line(self, node: Node) -> list[Element]:
        """Return the elements down to the node, less those that only format."""
        if node not in self._lines:
            above = self._lines.get(node.parent)
            steps = [node] if above is not None and isinstance(node, Element) else line_to(node, None)
            self._lines[node] = [*(above or ()), *(step for step in steps if step.tag not in FORMATTING)]
        return self._lines[node]


def _difference(one: Element, other: Element) -> float:
    """Return the distance between two ancestors of the same tag."""
    classes, other_classes = semantic_classes(one), semantic_classes(other)
    distance = 0.0
    if classes != other_classes and not classes & other_classes:
        distance += COST["other_class"] if classes and other_classes else COST["class_on_one"]
    elif class_stems(one) != class_stems(other):
        distance += COST["other_utility_class"]
    if len(ids := {id_stem(one), id_stem(other)}) > 1:
        if classes & other_classes:
            distance += COST["other_id_same_class"]
        else:
            distance += COST["other_id"] if all(ids) else COST["id_on_one"]
    if one.tag == "table" and _have_other_headings(one, other):
        distance += COST["other_table_headings"]
    if presentation_of(one) != presentation_of(other):
        distance += COST["other_presentation"]
    return distance


def id_stem(element: Element) -> str:
    """Return the element's id without its number ("post" for `post-17`), or "" for a generated id."""
    name = element.attr("id") or ""
    if not name and element.tag in ("select", "form"):
        return element.attr("name") or ""
    return re.sub(r"[\d_-]+", "", name) if stable_id(element) or re.fullmatch(r"\D{3,}\d+", name) else ""


def _have_other_headings(table: Element, other: Element) -> bool:
    headings = _headings(table)
    return bool(headings) and _headings(other) not in ([], headings)


def _headings(table: Element) -> list[str]:
    """Return the column headings but for the first, which may name the group that the table shows."""
    rows = filter(is_heading_row, islice(table.iter_elements("tr"), 1))
    return [short_text(cell) for row in rows for cell in elements(row)][1:]
