"""The leaf that gives one name's example values."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from studio.cutting import is_bounded, spans_of
from studio.learn.assembly.finishing import finished
from studio.learn.examples.example_pages import PageExample
from studio.learn.examples.example_records import ExampleError
from studio.learn.examples.mixed_lists import mixed_list_leaf
from studio.learn.locating.options import Option, options_of
from studio.learn.locating.weights import OPTION
from studio.learn.locations import ValueLocation
from studio.learn.ranking.layouts import learn_leaf
from studio.learn.ranking.rule_tester import ExpectedValue
from studio.model import Property
from studio.page import Node


class Learnt(NamedTuple):
    prop: Property
    nodes: list[Node]  # A shown node of each of its values, near which landmarks are sought.


def learnt_leaf(name: str, examples: Sequence[PageExample], others: Sequence[Node]) -> Learnt:
    """Return the leaf, with its type, that gives every example's value of this name. Raise if there is none."""
    tester, expected = examples[0].tester, [expected_value(name, example, examples) for example in examples]
    many = any(name in example.record.lists for example in examples)
    leaf = learn_leaf(tester, name, expected, others, many)
    if many and (leaf is None or tester.failures(leaf, expected)):  # An example may list only some of the items.
        expected = [replace(one, partial=True) for one in expected]
        leaf = learn_leaf(tester, name, expected, others, many) or mixed_list_leaf(tester, name, expected)
    if leaf is None or tester.failures(leaf, expected):
        raise _unlearnable(name, examples, expected, leaf)
    given = [(example.page_index.page, example.context, example.record.values.get(name, [])) for example in examples]
    locations = (option[0] for one in expected for option in one.options[:3])
    shown = [tester.ranges.original(location.node) for location in locations if _is_shown(location)]
    return Learnt(finished(tester, leaf, given, others), shown[:1])


def expected_value(name: str, example: PageExample, examples: Sequence[PageExample]) -> ExpectedValue:
    """Return what the property should give for this example, with the locations at which it may be read."""
    values = [value for value in example.record.every_value() if value.name == name]
    if not values:
        return ExpectedValue(example.context, firm=name in example.record.values)
    placed = example.locations.get(name, [])
    options = options_of(example.page_index, values, example.is_within, placed)
    options = options or options_of(example.page_index, values, lambda location: True)
    rivals = tuple(locations[0] for other, locations in example.locations.items() if other != name)
    return ExpectedValue(example.context, _apart_from_equal_values(options, name, example, examples), rivals=rivals)


def _apart_from_equal_values(
    options: Sequence[Option], name: str, example: PageExample, examples: Sequence[PageExample]
) -> tuple[Option, ...]:
    """Return the options, of which those cost more where the record has another value that equals this one."""
    values = example.record.values
    twins = [other for other in values if other != name and values[other] == values[name]]
    if not twins:
        return tuple(options)
    locations = example.locations or example.placements()[0].locations
    costs = {
        locations[other][0]: _cost_of_taking(name, other, example, examples) for other in twins if other in locations
    }
    nth, placed = _repetition(name, example), example.locations.get(name, ())
    changed = []
    for first, *rest in options:
        if nth and first in placed:
            first = replace(first, nth=nth)
        changed.append((replace(first, cost=first.cost + costs.get(first, 0)), *rest))
    return tuple(changed)


def _cost_of_taking(name: str, twin: str, example: PageExample, examples: Sequence[PageExample]) -> float:
    """Return the cost of reading `name` where the example has its equal value `twin`."""
    if not example.locations:
        return OPTION["taken_on_page"]
    has_own_place = example.locations.get(name) != example.locations[twin]
    is_always_equal = all(one.record.values.get(name) == one.record.values.get(twin) for one in examples)
    return OPTION["taken_in_every_record" if has_own_place and is_always_equal else "taken_in_record"]


def _repetition(name: str, example: PageExample) -> int:
    """Return which of the equal parts of one text the name means. In "Leeds 2-2 Hull", the second is the second 2."""
    own = example.locations.get(name, ())
    if len(own) != 1 or not own[0].part:
        return 0
    names = [other for other, locations in example.locations.items() if locations == own]
    text = own[0].uncut
    repetitions = sum(is_bounded(text, *span) for span in spans_of(text, own[0].part))
    return names.index(name) if repetitions >= len(names) else 0


def _is_shown(location: ValueLocation) -> bool:
    return not location.json and location.element.closest("head") is None


def _unlearnable(
    name: str, examples: Sequence[PageExample], expected: list[ExpectedValue], leaf: Property | None
) -> ExampleError:
    """Return the error that names the example which no rule gives, or the two that contradict each other."""
    tester, filled = examples[0].tester, [one for one in expected if one.options]
    failed = (tester.failures(leaf, expected) if leaf else filled)[0]
    other = next((one for one in filled if one is not failed), None)
    where = examples[expected.index(failed)].record.where
    if leaf is None or other is None:
        return ExampleError(f"{where}, {name}: no rule gives exactly this value; give it whole and in the page's order")
    given = ", ".join(tester.texts(leaf, [failed.context]))
    return ExampleError(
        f"the examples contradict each other: the rule for {name!r} in {examples[expected.index(other)].record.where}"
        f" gives {repr(given[:120]) if given else 'nothing'} in {where}"
    )
