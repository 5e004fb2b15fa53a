"""From the places of a few records' values to the container that gives all records."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from studio.features import HEADINGS, class_stems, elements, holds, is_blank
from studio.learn.assembly.empty_lists import holder_for
from studio.learn.examples.placement import Marked
from studio.learn.records.boundaries import REPEATS, Boundary, best_boundary, is_labelled
from studio.learn.records.containers import Selection, as_container, outside_menus, reach
from studio.learn.records.separators import Separated, is_alike, separated, separated_container
from studio.learn.records.transposed import Lanes, across, lanes_of
from studio.model import Property, Run
from studio.page import BLOCKS, Element, Node, Page, Text

EXAMPLE = 10.0  # The weight of an element that the user chose, or rejected.
_BY_TEXT = 0.75  # Bare text before a record is hardly shared, so separators may find fewer records and still win.


class Listing(NamedTuple):
    """An idea of a list."""

    score: float
    boundary: Boundary | None
    between: Separated | None
    is_across: bool = False

    @property
    def is_list(self) -> bool:
        """Whether one example is enough to take the page for a list."""
        if self.boundary is None or self.is_across:
            return self.score >= 3
        alone = len(self.boundary.seeds[0].places) == 1
        titled = any(place.element.closest("h1") for place in self.boundary.seeds[0].places) and self.score < 3
        # A title with one item of a single list is a detail page; with several such lists, they are groups.
        if (
            alone
            and self.boundary.shared
            and len(self.boundary.likeness.parents) == len({one.parent for one in self.boundary.peers})
        ):
            return False
        return self.score >= (1.9 if alone else REPEATS) and not titled and not is_labelled(self.boundary)

    def is_junk(self, members: Sequence[Node]) -> bool:
        """Whether a record that the rule matches is unlike the examples, as what stands before the first separator."""
        if self.between:
            return not is_alike(members, self.between.records)
        return bool(
            self.boundary and isinstance(members[0], Element) and self.boundary.weights.get(members[0], 0) < -0.5
        )

    @property
    def sure(self) -> float:
        """How many records it has beyond doubt."""
        return len(self.boundary.strong) if self.boundary else self.score

    @property
    def starts(self) -> list[Node]:
        """A node of each example's record."""
        if self.boundary:
            return [seed.start for seed in self.boundary.seeds]
        return [members[0] for members in self.between.records] if self.between else []


def listing(
    page: Page, contexts: Sequence[Node], examples: Sequence[Marked], lists: Collection[str] = ()
) -> Listing | None:
    boundary = best_boundary(page, contexts, examples, lists)
    if (lanes := lanes_of(page, examples)) and _lies_across(lanes, boundary, contexts):
        boundary = across(contexts, lanes)
        return Listing(boundary.score, boundary, None, is_across=True)
    score = boundary.score if boundary else 0.0
    between = (
        separated(examples)
        if not boundary or len(boundary.strong) < 2 or boundary.shared or boundary.likeness.is_run
        else None
    )
    if between and any(holds(context, holder) for context in contexts for holder in between.holders[:1]):
        whole = boundary is not None and not boundary.shared
        if between.score > score and (between.by_text or between.step != "br" or not whole or score < REPEATS):
            return Listing(between.score, None, between)
        if not whole and between.score >= score * (_BY_TEXT if between.by_text else 1):
            return Listing(between.score, None, between)
    return Listing(score, boundary, None) if boundary else None


def _lies_across(lanes: Sequence[Lanes], plain: Boundary | None, contexts: Sequence[Node]) -> bool:
    """Values at one place of several lists may be so by chance, so the plain reading goes first if it makes a list."""
    if not any(all(holds(context, holder) for holder in lanes[0].holders) for context in contexts):
        return False
    if plain is None or plain.score < REPEATS or len({one.seed.start.parent for one in lanes}) < len(lanes):
        return True
    if plain.shared or not lanes[0].partners:
        return True
    return plain.likeness.is_run and (lanes[0].is_labelled or lanes[0].is_gallery or len(plain.strong) < 2)


def container_of(page: Page, contexts: Sequence[Node], found: Listing) -> Property:
    if found.between:
        container, records = separated_container(page, contexts, found.between), found.between.records
    else:
        assert found.boundary
        selection = Selection(
            page, contexts, found.boundary.weights | {one.start: EXAMPLE for one in found.boundary.seeds}
        )
        route = selection.ranked()[0]
        starts = selection.tried[route][1]
        route = route if isinstance(contexts[0], Element) else outside_menus(route, starts, contexts)
        container, records = as_container(route, _run(found.boundary, starts)), [[start] for start in starts]
    return container if isinstance(contexts[0], Element) else replace(container, holder=holder_for(page, records))


def _run(boundary: Boundary, starts: list[Element]) -> Run | None:
    """The last record under a parent would reach to the parent's end, so it keeps only what other records have."""
    if not boundary.likeness.is_run:
        return None
    if boundary.likeness.period:
        return Run(size=boundary.likeness.period)
    stops = set(starts) | {one for one, weight in boundary.weights.items() if weight > 0}
    runs = [
        [start, *takewhile(lambda node: node not in stops, start.next_siblings)]
        for start in starts[:100] + starts[100:][-1:]
    ]
    rank = starts[0].tag if starts[0].tag in HEADINGS else ""
    higher = {heading for heading in HEADINGS if heading < rank}
    runs = [list(takewhile(lambda node: getattr(node, "tag", "") not in higher, run)) for run in runs]
    closed = [run for run in runs if run[-1].next_sibling is not None]
    seen = {_kind(one) for run in (*closed, *(seed.members for seed in boundary.seeds)) for one in elements(run[1:])}
    return reach([[node for node in _trimmed(run, seen) if not is_blank(node)] for run in runs])


def _kind(element: Element) -> object:
    return element.tag, class_stems(element)


def _trimmed(run: list[Node], seen: set[object]) -> list[Node]:
    for at, node in enumerate(run[1:], 1):
        if isinstance(node, Element) and _kind(node) not in seen and node.text.strip() and not _is_in_sentence(node):
            after = next(elements(run[at + 1 :]), None)
            if after is None or _kind(after) not in seen or node.tag[0] == "h":
                return run[:at]
    return run


def _is_in_sentence(element: Element) -> bool:
    before = element.previous_sibling
    return element.tag not in BLOCKS and isinstance(before, Text) and not is_blank(before)
