"""One value's property: its best rule, and other layouts where no one rule gives all the examples."""

import math
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice, zip_longest
from typing import TypeVar

from studio.features import class_stems, line_to
from studio.learn.limits import CHECKED_RECORDS, LAYOUTS
from studio.learn.locations import LocatedRecord, ValueLocation
from studio.learn.ranking.fallbacks import spares
from studio.learn.ranking.fit import RECORD, Fit
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.ranking.search import RuleSearch
from studio.learn.records.containers import Selection
from studio.model import Property, Step
from studio.page import BLOCKS, Node

T = TypeVar("T")
_SURE = 0.55
_MISSED, _WRONG = 8.0, 24.0  # A missed example can be left to the next layout; a wrong one cannot.


def _leaf(
    tester: RuleTester, name: str, cells: Sequence[ExpectedValue], others: Sequence[Node], many: bool
) -> Property | None:
    search = RuleSearch(tester, name, cells, others, many)
    rounds, unseeded = LAYOUTS // 2 if tester.quick else LAYOUTS, set(search.judge.filled)
    for _ in range(rounds):
        if unseeded and search.best == math.inf:
            search.search(cells[at := min(unseeded)])
            unseeded -= max((fit.right for fit in search.fits if not fit.wrong), key=len, default=frozenset()) | {at}
    layouts = _layouts(search, rounds)
    if not layouts:
        return None
    if search.wants_spares:
        layouts += spares(layouts, search.fits, name)
    else:
        layouts += _completion(layouts, search.fits)
    return replace(layouts[0].prop, otherwise=tuple(replace(fit.prop, name="", many=False) for fit in layouts[1:]))


def _layouts(search: RuleSearch, limit: int) -> list[Fit]:
    """Each is the best for the examples that those before it leave open."""
    filled, guessed = search.judge.filled, search.tester.quick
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


def _completion(layouts: Sequence[Fit], fits: Sequence[Fit]) -> list[Fit]:
    """A rule that finds, in records that the layouts leave empty, only values that are just like the examples."""
    served = {at for layout in layouts for at in layout.weights}
    gains = [([weight for at, weight in fit.weights.items() if at not in served], fit) for fit in fits if not fit.wrong]
    sure = [(fit.loss - RECORD * sum(gained), fit) for gained, fit in gains if len(gained) > 1 and min(gained) >= _SURE]
    return [min(sure, key=lambda one: one[0])[1]] if sure else []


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


def leaf_in(
    tester: RuleTester, name: str, cells: Sequence[ExpectedValue], others: Sequence[Node], many: bool
) -> Property | None:
    """Learnt from some of the cells; those that it then gets wrong join them."""
    filled, empty = [cell for cell in cells if cell.options], [cell for cell in cells if not cell.options]
    some = [
        cell for side in (filled, empty) for cell in varied(side, (one.context for one in side), CHECKED_RECORDS // 3)
    ]
    others = varied(others, others)
    leaf = _leaf(tester, name, some, others, many)
    if leaf and not tester.quick and len(some) < len(cells) and (failed := failures(tester, leaf, cells)):
        return _leaf(tester, name, [*some, *failed[:: len(failed) // 12 + 1]], others, many)
    return leaf


def united(tester: RuleTester, name: str, cells: Sequence[ExpectedValue]) -> Property | None:
    """For a list whose items are of many builds: one selector for each build."""
    for cell in cells:
        for option in cell.options:
            builds: dict[object, list[ValueLocation]] = defaultdict(list)
            for item in option:
                block = next((one for one in line_to(item.node, None)[::-1] if one.tag in BLOCKS), item.element)
                whole = item if item.is_whole and not item.part else ValueLocation(block)
                builds[tuple((one.tag, class_stems(one)) for one in line_to(whole.node, None)[-4:])].append(whole)
            css = [_selector(tester, cell.context, list(dict.fromkeys(items))) for items in islice(builds.values(), 8)]
            leaf = Property(name=name, css=", ".join(dict.fromkeys(filter(None, css))), many=True)
            for tried in (leaf, replace(leaf, lines=True, steps=(Step(do="split", pattern=r"\n"),))):
                if all(css) and not failures(tester, tried, cells):
                    return tried
    return None


def _selector(tester: RuleTester, context: Node, items: Sequence[ValueLocation]) -> str | None:
    own = [place.element for item in items if (place := tester.inside(item, context))]
    routes = Selection(tester.page, [context], dict.fromkeys(own, 10.0)).ranked() if own else []
    return next((route.css for route in routes if route.css), None)


def failures(tester: RuleTester, leaf: Property, cells: Sequence[ExpectedValue]) -> list[ExpectedValue]:
    values = tester.values(leaf, [cell.context for cell in cells])
    return [cell for cell, value in zip(cells, values, strict=True) if cell.firm and not cell.accepts(value)]


def leaf_for(container: Property, examples: Sequence[LocatedRecord], name: str) -> Property | None:
    """The leaf that gives each example's value of this name, and its like in the container's other records."""
    tester = RuleTester(examples[0].page)
    contexts = [tester.context(example.nodes, container) for example in examples]
    known = {node for example in examples for node in example.nodes}
    documents = list(dict.fromkeys(example.page.document for example in examples))
    records = tester.records(container, documents) if container.many else []
    others = [record for record in records if known.isdisjoint(tester.members(record))]
    return leaf_of(tester, name, examples, contexts, others)


def leaf_of(
    tester: RuleTester,
    name: str,
    examples: Sequence[LocatedRecord],
    contexts: Sequence[Node],
    others: Sequence[Node] = (),
) -> Property | None:
    values = [example.values.get(name) for example in examples]
    given = [
        tuple(one for one in (value if isinstance(value, list) else [value]) if isinstance(one, ValueLocation))
        for value in values
    ]
    cells = [
        ExpectedValue(context, (places,) if places else ()) for context, places in zip(contexts, given, strict=True)
    ]
    leaf = leaf_in(tester, name, cells, others, any(isinstance(value, list) for value in values))
    return leaf and with_address_type(leaf)


def with_address_type(leaf: Property) -> Property:
    if leaf.attribute in ("href", "src") and not leaf.steps:
        return replace(leaf, url=True) if leaf.attribute == "href" else replace(leaf, type="image")
    return leaf
