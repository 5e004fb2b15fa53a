"""The leaf that gives one name's example values."""

from collections.abc import Sequence
from dataclasses import replace

from studio.cutting import is_bounded, spans_of
from studio.learn.assembly.finishing import finished
from studio.learn.examples.example_pages import PageExample
from studio.learn.examples.example_records import ExampleError
from studio.learn.examples.mixed_lists import mixed_list_leaf
from studio.learn.examples.placement import Marked, options_of, placings
from studio.learn.locations import ValueLocation
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Property
from studio.page import Node

_TAKEN = 8.0  # The cost of reading a value where the example has another, equal one.


def learnt_leaf(name: str, cases: Sequence[PageExample], others: Sequence[Node], nodes: list[Node]) -> Property:
    tester, cells = cases[0].tester, [_cell(name, case) for case in cases]
    many = any(name in case.example.lists for case in cases)
    leaf = learn_leaf(tester, name, cells, others, many)
    if many and (leaf is None or tester.failures(leaf, cells)):  # The example may list only some of the items.
        cells = [replace(cell, partial=True) for cell in cells]
        leaf = learn_leaf(tester, name, cells, others, many) or mixed_list_leaf(tester, name, cells)
    failed = tester.failures(leaf, cells) if leaf else [cell for cell in cells if cell.options]
    if leaf is None or failed:
        raise _unlearnable(name, cases, cells, failed[0], leaf)
    nodes += [
        tester.runs.original(place.node)
        for cell in cells
        for option in cell.options[:3]
        for place in option[:1]
        if _is_shown(place)
    ][:1]
    examples = [
        (case.finder.page, cell.context, case.example.values.get(name, []))
        for case, cell in zip(cases, cells, strict=True)
    ]
    return finished(tester, leaf, examples, others)


def _is_shown(place: ValueLocation) -> bool:
    return not place.json and place.element.closest("head") is None


def _cell(name: str, case: PageExample) -> ExpectedValue:
    values = case.example.values.get(name)
    if not values:
        return ExpectedValue(case.context, firm=values is not None)
    meant = case.marked.get(name, ())
    options = options_of(case.finder, values, f"{case.example.where}, {name}", case.within, meant)
    options = options or options_of(case.finder, values, f"{case.example.where}, {name}", lambda place: True)
    if nth := _earlier_twins(name, case):
        options = tuple((replace(first, nth=nth) if first in meant else first, *rest) for first, *rest in options)
    taken = _TAKEN if case.marked else _TAKEN / 10  # On a single-record page, labels and names know better.
    others = {
        places[0]
        for other, places in _marked(case).items()
        if other != name and case.example.values.get(other) == values
    }
    rivals = tuple(places[0] for other, places in case.marked.items() if other != name)
    return ExpectedValue(
        case.context,
        rivals=rivals,
        options=tuple((replace(first, cost=first.cost + taken * (first in others)), *rest) for first, *rest in options),
    )


def _earlier_twins(name: str, case: PageExample) -> int:
    """In "Leeds 2-2 Hull", the second name means the second 2."""
    own = case.marked.get(name, ())
    if len(own) != 1 or not own[0].part:
        return 0
    twins = [other for other, places in case.marked.items() if places == own]
    text = own[0].uncut
    return (
        twins.index(name) if sum(is_bounded(text, *span) for span in spans_of(text, own[0].part)) >= len(twins) else 0
    )


def _marked(case: PageExample) -> Marked:
    """Where two values of a record are equal, each has a place of its own."""
    values = [tuple(values) for values in case.example.values.values() if values]
    if case.marked or len(set(values)) == len(values):
        return case.marked
    return placings(case.finder, case.example, case.within)[0].marked


def _unlearnable(
    name: str, cases: Sequence[PageExample], cells: list[ExpectedValue], failed: ExpectedValue, leaf: Property | None
) -> ExampleError:
    case = cases[cells.index(failed)]
    other = next((one for one, cell in zip(cases, cells, strict=True) if cell.options and cell is not failed), None)
    if leaf is None or other is None:
        return ExampleError(
            f"{case.example.where}, {name}: no rule gives exactly this value; give it whole and in the page's order"
        )
    given = case.tester.values(leaf, [failed.context])[0]
    return ExampleError(
        f"the examples contradict each other: the rule for {name!r} in {other.example.where} gives"
        f" {repr(', '.join(given)[:120]) if given else 'nothing'} in {case.example.where}"
    )
