"""One value's property: its best rule, and other layouts where no one rule gives all the examples."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import TypeVar

from studio.learn.bench import Bench, Cell
from studio.learn.fits import RECORD, Fit
from studio.learn.limits import CHECKED_RECORDS, LAYOUTS
from studio.learn.places import Example, Place
from studio.learn.search import LeafSearch
from studio.learn.spares import spares
from studio.model import Property
from studio.page import Node

T = TypeVar("T")
_MISSED, _WRONG = 8.0, 24.0  # A missed example can be left to the next layout; a wrong one cannot.


def _leaf(bench: Bench, name: str, cells: Sequence[Cell], others: Sequence[Node], many: bool) -> Property | None:
    search = LeafSearch(bench, name, cells, others, many)
    rounds, unseeded = LAYOUTS // 2 if bench.quick else LAYOUTS, set(search.judge.filled)
    for _ in range(rounds):
        if unseeded and search.best == math.inf:
            search.search(cells[at := min(unseeded)])
            unseeded -= max((fit.right for fit in search.fits if not fit.wrong), key=len, default=frozenset()) | {at}
    layouts = _layouts(search, rounds)
    if not layouts:
        return None
    if search.wants_spares:
        layouts += spares(layouts, search.fits, name)
    return replace(layouts[0].prop, otherwise=tuple(replace(fit.prop, name="", many=False) for fit in layouts[1:]))


def _layouts(search: LeafSearch, limit: int) -> list[Fit]:
    """Each is the best for the examples that those before it leave open."""
    filled, guessed = search.judge.filled, search.bench.quick
    layouts: list[Fit] = []
    left = frozenset(range(len(search.judge.cells)))

    def loss(fit: Fit) -> float:
        missed, wrong = len(filled & left - fit.right), len(fit.wrong & left)
        return fit.loss + (
            RECORD * (missed + wrong) if guessed else _WRONG * wrong + _MISSED * (bool(missed) + missed / 10)
        )

    least = int(guessed and len(filled) > 3)  # Among guesses, a layout that serves only one is likelier a wrong guess.
    for _ in range(limit):
        useful = [fit for fit in search.fits if not layouts or len(fit.right & left) > len(fit.wrong & left) + least]
        if useful:
            layouts.append(best := min(useful, key=loss))
            left -= best.right | best.wrong
    return layouts


def varied(records: Sequence[T], nodes: Iterable[Node], limit: int = CHECKED_RECORDS) -> list[T]:
    """Some of the records, with each build that there is among them."""
    if len(records) <= limit:
        return list(records)
    builds: dict[object, list[int]] = defaultdict(list)
    for at, node in enumerate(nodes):
        builds[tuple(one.tag for one in islice(node.iter_elements(), 40))].append(at)
    spread = (places[:: max(len(places) // limit, 1)] for places in builds.values())
    chosen = (at for turn in zip_longest(*spread) for at in turn if at is not None)
    return [records[at] for at in sorted(islice(chosen, limit))]


def leaf_in(bench: Bench, name: str, cells: Sequence[Cell], others: Sequence[Node], many: bool) -> Property | None:
    """Learnt from some of the cells; those that it then gets wrong join them."""
    filled, empty = [cell for cell in cells if cell.options], [cell for cell in cells if not cell.options]
    some = [
        cell for side in (filled, empty) for cell in varied(side, (one.context for one in side), CHECKED_RECORDS // 3)
    ]
    others = varied(others, others)
    leaf = _leaf(bench, name, some, others, many)
    if leaf and not bench.quick and len(some) < len(cells) and (failed := failures(bench, leaf, cells)):
        return _leaf(bench, name, [*some, *failed[:: len(failed) // 12 + 1]], others, many)
    return leaf


def failures(bench: Bench, leaf: Property, cells: Sequence[Cell]) -> list[Cell]:
    values = bench.values(leaf, [cell.context for cell in cells])
    return [cell for cell, value in zip(cells, values, strict=True) if cell.firm and not cell.accepts(value)]


def leaf_for(container: Property, examples: Sequence[Example], name: str) -> Property | None:
    """The leaf that gives each example's value of this name, and its like in the container's other records."""
    bench = Bench(examples[0].page)
    contexts = [bench.context(example.nodes, container) for example in examples]
    known = {node for example in examples for node in example.nodes}
    documents = list(dict.fromkeys(example.page.document for example in examples))
    records = bench.records(container, documents) if container.many else []
    others = [record for record in records if known.isdisjoint(bench.members(record))]
    return leaf_of(bench, name, examples, contexts, others)


def leaf_of(
    bench: Bench, name: str, examples: Sequence[Example], contexts: Sequence[Node], others: Sequence[Node] = ()
) -> Property | None:
    values = [example.values.get(name) for example in examples]
    given = [
        tuple(one for one in (value if isinstance(value, list) else [value]) if isinstance(one, Place))
        for value in values
    ]
    cells = [Cell(context, (places,) if places else ()) for context, places in zip(contexts, given, strict=True)]
    leaf = leaf_in(bench, name, cells, others, any(isinstance(value, list) for value in values))
    return leaf and with_address_type(leaf)


def with_address_type(leaf: Property) -> Property:
    if leaf.attribute in ("href", "src") and not leaf.steps:
        return replace(leaf, url=True) if leaf.attribute == "href" else replace(leaf, type="image")
    return leaf
