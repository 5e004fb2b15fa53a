"""Where records begin and end, from the values of one or two of them."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice

from studio.features import (
    HEADINGS,
    LIKELY,
    child_towards,
    class_stems,
    column_heading,
    common_ancestor,
    holds,
    label_before,
)
from studio.learn.examples.placement import Marked
from studio.learn.records.boundary_candidates import ideas
from studio.learn.records.signature import Seed
from studio.learn.records.similarity import Likeness
from studio.page import BLOCKS, Element, Node, Page

SEEDS = 6  # Examples that shape the search; further ones only have to be matched.
REPEATS = 1.4  # The score from which something is a list: the example, and a fair likeness of it.
_GAIN = 1.2  # How much more a finer boundary must find than a coarser one.
_ITEMS = frozenset({"li", "tr", "dd", "option", "article"})
_CROWD = 6  # So many like things in each block are records, whatever their tag.
_GROUP_HEADINGS = (
    "h1, h2, h3, h4, h5, h6, caption, legend, summary, th, dt, .date, .group-title, .group-name, .category, .heading"
)
_STRONG = 0.7


@dataclass
class Boundary:
    """One idea of what a record is, with the elements that would start one."""

    seeds: list[Seed]
    shared: frozenset[str]  # The names whose values lie outside the record.
    likeness: Likeness
    weights: dict[Element, float]
    score: float = field(init=False)

    def __post_init__(self) -> None:
        self.score = sum(min(1.0, 1.6 * weight) for weight in self.weights.values() if weight > 0.15)
        self.strong = [element for element, weight in self.weights.items() if weight >= _STRONG]

    @property
    def peers(self) -> list[Element]:
        return [element for element, weight in self.weights.items() if weight > 0]


def best_boundary(
    page: Page, contexts: Sequence[Node], examples: Sequence[Marked], lists: Collection[str] = ()
) -> Boundary | None:
    """The largest element that holds one record, unless a smaller one believably makes more of them."""
    found: list[Boundary] = []
    best: Boundary | None = None
    for seeds, shared in ideas(contexts, examples):
        likeness = Likeness(seeds[:SEEDS])
        boundary = Boundary(seeds, shared, likeness, likeness.weights(contexts) | {seed.start: 1.0 for seed in seeds})
        if _shares_a_neighbour(boundary, examples) or (
            best and shared - best.shared and not _may_share(boundary, best, examples[0], lists)
        ):
            continue
        if best is None or _is_better(page, boundary, best):
            best = boundary
        found.append(boundary)
    if best and best.score < REPEATS:
        whole = [one for one in found if not one.shared and not one.likeness.is_run]
        return next((one for one in whole[::-1] if _is_an_item(one.seeds[0].start)), whole[-1] if whole else best)
    return best


def _is_an_item(element: Element) -> bool:
    return element.tag in _ITEMS or (
        element.tag in BLOCKS and element.tag not in HEADINGS and bool(class_stems(element))
    )


def _is_better(page: Page, finer: Boundary, coarser: Boundary) -> bool:
    if coarser.score < REPEATS:
        return finer.score >= REPEATS or finer.score > _GAIN * coarser.score
    members = {node: start for start in coarser.peers[:300] for node in coarser.likeness.members(start)}
    owners = [
        next((members[node] for node in (peer, *peer.ancestors) if node in members), None)
        for peer in finer.strong[:900]
    ]
    outside, blocks = owners.count(None) * (len(coarser.peers) <= 300), len(set(owners) - {None})
    inside = len(owners) - owners.count(None)
    if inside > blocks and (
        _may_split(page, finer, coarser)
        or (inside >= _CROWD * blocks and len(finer.seeds) == 1 and finer.seeds[0].start.tag != "td")
    ):
        return True
    return outside + blocks > _GAIN * coarser.score and outside > max(inside - blocks, 1)


def _may_split(page: Page, finer: Boundary, coarser: Boundary) -> bool:
    """Whether the like things inside one block are records of their own, rather than that record's other values."""
    seed = finer.seeds[0]
    start = seed.start
    if finer.likeness.is_run:
        return not finer.likeness.period and start.tag != "td" and (start.tag in BLOCKS or len(finer.seeds) == 1)
    if start.tag in ("td", "th") and column_heading(page, start):
        return False
    if len(finer.seeds) > 1 and finer.likeness.slot is not None and start.tag == "tr" and not finer.shared:
        return _has_several_values(seed)
    if (
        finer.shared - coarser.shared
        or _has_several_values(seed)
        or any(one.start.tag in _ITEMS for one in finer.seeds)
    ):
        return True
    rich = len(list(islice(start.stripped_strings, 2))) + (start.select_one("img") is not None) > 1
    if len(finer.seeds) > 1 and finer.likeness.slot is not None:
        return bool(class_stems(start)) and start.tag in BLOCKS and start.tag != "td"
    return (bool(class_stems(start)) and (start.tag != "td" or rich)) or (rich and start.tag in BLOCKS)


def _has_several_values(seed: Seed) -> bool:
    """A link's text and its address are one."""
    first = seed.places[0].node
    return any(not holds(first, place.node) and not holds(place.node, first) for place in seed.places[1:])


def _shares_a_neighbour(boundary: Boundary, examples: Sequence[Marked]) -> bool:
    """Only a merged cell can be a value of the records beside its own."""
    peers = set(boundary.peers)
    for seed, example in zip(boundary.seeds, examples, strict=True):
        for element in (example[name][0].element for name in boundary.shared if name in example):
            branch = child_towards(common_ancestor([seed.start, element]), element)
            if branch and not element.closest("[rowspan]") and not peers.isdisjoint((branch, *branch.iter_elements())):
                return True
    return False


def _may_share(finer: Boundary, coarser: Boundary, example: Marked, lists: Collection[str]) -> bool:
    """Whether the values outside belong to a group of records, rather than to one record that holds a list."""
    seed = finer.seeds[0]
    if all(name in lists for name in example if name not in finer.shared) or (
        finer.likeness.period and seed.start.tag != "tr"
    ):
        return False
    outside = [example[name][0].element for name in finer.shared if name in example]
    if is_labelled(finer):
        return False
    if _has_several_values(seed):
        return seed.start.tag not in ("td", "th") or not finer.likeness.is_run
    headed = all(one.closest(_GROUP_HEADINGS) for one in outside)
    if seed.start.tag in _ITEMS:
        return headed or len(finer.seeds) == 1 or finer.likeness.slot != 0
    flat = coarser.likeness.is_run or coarser.score < REPEATS
    return seed.start.tag in BLOCKS and headed and (flat or bool(class_stems(seed.start)))


def is_labelled(boundary: Boundary) -> bool:
    """Rows that each name another thing, such as a product's details, are one record and not a list."""
    seed = boundary.seeds[0]
    label = label_before(seed.places[0].node, seed.start.parent)
    if label is None or label.doubt > LIKELY:
        return False
    if not holds(seed.start, label.node):
        return (
            label.beside == seed.start
            and isinstance(label.node, Element)
            and label.node.tag not in HEADINGS
            and not boundary.likeness.is_run
        ) or label.doubt < LIKELY
    others = [peer for peer in boundary.peers[:12] if peer != seed.start]
    return 2 * sum(label.text in " ".join(peer.text.split()) for peer in others) < len(others)
