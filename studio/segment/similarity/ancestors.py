"""How far an element is from being in the same list as the examples, judged by its ancestors.

<main> <ul class=results><li>the example</ul> <ul class=results><li>near</ul> </main>
<aside><ul class=related><li>far</ul></aside>
"""

import re
from collections.abc import Sequence
from functools import cache
from itertools import takewhile

from rapidfuzz.distance import Levenshtein
from turbohtml.query import escape_identifier

from studio.features import class_stems, common_ancestor, is_boilerplate, line_to, semantic_classes, stable_id
from studio.page import FRAME_TAGS, Element, Node
from studio.segment.similarity.sections import (
    are_parallel,
    are_same_columns,
    column_headings,
    heading_before,
    heads_an_aside,
    is_aside,
    may_continue,
)
from studio.segment.similarity.signature import FORMATTING, index_of_type, presentation_of
from studio.segment.weights import ANCESTOR_DISTANCE as COST
from studio.segment.weights import RECORD_DISTANCE_FACTORS as FACTOR

FAR = 1.6  # From this distance on, an element is no record, whatever it holds.
_PARENTS = 3  # Of the examples, that an element's ancestors are compared with.
_MOST_LEVELS_APART = 4
_REGIONS = frozenset({*FRAME_TAGS, "thead", "tfoot", "select", "head"})


class AncestorDistance:
    """Measures elements against `parents`, which are those of the example records."""

    def __init__(self, parents: Sequence[Node]) -> None:
        self._parents, self._all_parents = parents[:_PARENTS], set(parents)
        self._known: dict[tuple[Node, bool], float] = {}
        self._lines: dict[Node | None, list[Element]] = {}
        self._difference = cache(_difference)  # Many lines share their upper elements.
        self._heading_before = cache(heading_before)
        self._column_headings = cache(column_headings)
        self._forks = {parent: self._fork(parent) for parent in self._parents}

    def of(self, element: Element, is_distinctive: bool = False) -> float:
        """Return 0 for a sibling of an example, and more the more its ancestors differ from theirs.

        An element that `is_distinctive` is known for a record by its own markup, so its ancestors count less.
        """
        parent = element.parent
        if parent is None or parent in self._all_parents:
            return FAR if parent is None else 0.0
        key = parent, is_distinctive
        if key not in self._known:
            self._known[key] = min(self._between(self._line(parent), own, is_distinctive) for own in self._parents)
        return self._known[key]

    def _between(self, line: list[Element], parent: Node, is_distinctive: bool) -> float:
        """Return the distance between a line of ancestors and that of an example's parent."""
        own, fork = self._line(parent), self._forks[parent]
        if abs(len(line) - len(own)) > _MOST_LEVELS_APART:
            return FAR
        common = sum(takewhile(bool, map(Element.__eq__, line, own)))
        branch, own_branch = line[common:], own[common:]
        factor = FACTOR["continued"] if is_distinctive else 1
        distance = self._markup_distance(branch, own_branch, len(own) - fork, FAR / factor)
        if common:
            distance += COST["forks_higher"] * max(fork - common, 0)
        if (same_columns := self._have_same_columns(branch, own_branch)) is not None:
            distance = min(distance, COST["same_columns"]) if same_columns else distance + COST["other_columns"]
            return distance + self._set_apart(branch, own_branch)
        if distance * factor >= FAR:
            return FAR
        if apart := self._set_apart(branch, own_branch):
            return distance + apart
        if self._is_under_other_rank(branch, own_branch):
            return distance + COST["other_heading_rank"]
        return distance * factor if is_distinctive and self._continues(branch, own_branch) else distance

    def _markup_distance(self, branch: list[Element], own: list[Element], below_fork: int, enough: float) -> float:
        """Return the cost of the differences in tags, classes and ids, from where the two lines part."""
        distance = COST["other_tag"] * Levenshtein.distance([step.tag for step in branch], [step.tag for step in own])
        for height, (step, own_step) in enumerate(zip(reversed(branch), reversed(own), strict=False), 1):
            if distance < enough and step.tag == own_step.tag:
                distance += self._difference(step, own_step)
                if step.tag == "td" and height < below_fork and index_of_type(step) != index_of_type(own_step):
                    distance += COST["other_column"]
        if branch and own and len(branch) != len(own) and _are_named_apart(branch[0], own[0]):
            distance += COST["other_id"]
        return distance

    def _set_apart(self, branch: list[Element], own: list[Element]) -> float:
        """Return the cost of lying in a menu, a carousel or the like, where the examples do not."""
        if _REGIONS.intersection(step.tag for step in branch).difference(step.tag for step in own):
            return COST["other_region"]
        return COST["aside"] if self._is_aside(branch) and not self._is_aside(own) else 0.0

    def _is_aside(self, branch: list[Element]) -> bool:
        heading = self._heading(branch)
        return any(map(is_aside, branch)) or (heading is not None and heads_an_aside(heading))

    def _is_under_other_rank(self, branch: list[Element], own: list[Element]) -> bool:
        """Return whether the branch is another kind of block than the examples', with a heading of another rank."""
        if not branch or not own or branch[0].tag == own[0].tag:
            return False
        own_heading = self._heading(own)
        return own_heading is not None and not may_continue(self._heading(branch), own_heading)

    def _continues(self, branch: list[Element], own: list[Element]) -> bool:
        return may_continue(self._heading(branch), self._heading(own)) and not any(map(is_boilerplate, branch))

    def _heading(self, branch: list[Element]) -> Element | None:
        return next(filter(None, map(self._heading_before, reversed(branch))), None)

    def _have_same_columns(self, branch: list[Element], own: list[Element]) -> bool | None:
        """Return whether the branches' tables have the same column headings, or None unless both have some."""
        table = _innermost_table(own)
        if table is None or not (own_headings := self._column_headings(table)):
            return None
        other = _innermost_table(branch)
        headings = self._column_headings(other) if other else ()
        return are_same_columns(headings, own_headings) if headings else None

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


def _are_named_apart(one: Element, other: Element) -> bool:
    """Return whether two siblings are different parts of the page by their ids, as `#content` and `#footer` are."""
    ids = {id_stem(one), id_stem(other)}
    return len(ids) > 1 and all(ids) and not are_parallel(one, other)


def _innermost_table(steps: list[Element]) -> Element | None:
    return next((step for step in reversed(steps) if step.tag == "table"), None)


def _difference(one: Element, other: Element) -> float:
    """Return the distance between two ancestors of the same tag."""
    distance = _naming_distance(one, other)
    if distance and are_parallel(one, other):
        distance = min(distance, COST["parallel_section"])
    if presentation_of(one) != presentation_of(other):
        distance += COST["other_presentation"]
    return distance


def _naming_distance(one: Element, other: Element) -> float:
    classes, other_classes = semantic_classes(one), semantic_classes(other)
    distance = 0.0
    if classes != other_classes and not classes & other_classes:
        distance += COST["other_class"] if classes and other_classes else COST["class_on_one"]
    elif class_stems(one) != class_stems(other):
        distance += COST["other_utility_class"]
    if len(ids := {id_stem(one), id_stem(other)}) > 1 and not _name_their_pages(one, other):
        if classes & other_classes:
            distance += COST["other_id_same_class"]
        else:
            distance += COST["other_id"] if all(ids) else COST["id_on_one"]
    return distance


def _name_their_pages(one: Element, other: Element) -> bool:
    """Return whether each has an id that the other's page lacks, as where ids are made of the pages' titles.

    <section id=installing><h1>Installing</h1> <ul>…</ul></section>
    <section id=reports><h1>Reports</h1> <ul>…</ul></section>          on another page
    """
    top, other_top = line_to(one, None)[0], line_to(other, None)[0]
    return top != other_top and _lacks_id_of(top, other) and _lacks_id_of(other_top, one)


def _lacks_id_of(top: Element, element: Element) -> bool:
    name = element.attr("id")
    return bool(name) and top.select_one(f"#{escape_identifier(name or '')}") is None


def id_stem(element: Element) -> str:
    """Return the element's id without its number ("post" for `post-17`), or "" for a generated id."""
    name = element.attr("id") or ""
    if not name:
        return (element.attr("name") or "") if element.tag in ("select", "form") else ""
    return re.sub(r"[\d_-]+", "", name) if stable_id(element) or re.fullmatch(r"\D{3,}\d+", name) else ""
