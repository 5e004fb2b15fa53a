"""The rule for one value of data: of the paths to the examples, the one that gives most of them and is plainest."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

from studio.features import split_words, spread
from studio.learn.candidates.readings import readings_of, split_readings
from studio.learn.data.columns import key_names
from studio.learn.data.rules import value_rules
from studio.learn.data.weights import RULE
from studio.learn.limits import LAYOUTS
from studio.learn.locations import ValueLocation
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property
from studio.page import Node

_OPTIONS, _READINGS, _OTHERS = 12, 4, 60  # That are tried for one example, and records on which they are.


def data_leaf(
    tester: RuleTester, name: str, examples: Sequence[ExpectedValue], others: Sequence[Node], many: bool
) -> Property | None:
    """Return the leaf that gives the examples. Those that lie at other paths get further layouts."""
    others = spread(others, _OTHERS)
    layouts: list[Property] = []
    left = [example for example in examples if example.options]
    empty = [example for example in examples if example.firm and not example.options]
    while left and len(layouts) < LAYOUTS:
        costs = {
            leaf: cost + _cost(tester, leaf, [*left, *empty], others)
            for leaf, cost in _candidates(name, left[0], many)
            if not tester.failures(leaf, [replace(left[0], firm=True)])
        }
        if not costs:
            break
        layouts.append(min(costs, key=costs.__getitem__))
        values = tester.values(layouts[-1], [example.context for example in left])
        left = [example for example, given in zip(left, values, strict=True) if not given]
    if not layouts:
        return None
    return replace(layouts[0], otherwise=tuple(replace(layout, name="", many=False) for layout in layouts[1:]))


def _candidates(name: str, example: ExpectedValue, many: bool) -> Iterator[tuple[Property, float]]:
    """Yield each rule for the example, with its own cost."""
    for order, option in enumerate(example.options[:_OPTIONS]):
        first = option[0]
        is_one_text = len(option) > 1 and len({location.node for location in option}) == 1
        if is_one_text:
            readings = split_readings(replace(first, part=None), [one.text for one in option], name, may_cut=True)
        else:
            readings = readings_of(first, name, many)
        for rule, is_named in value_rules(first.element, example.context, readings.many):
            cost = (
                first.cost
                + RULE["later_option"] * order
                + RULE["by_name"] * is_named
                + _name_cost(name, first, example.context)
            )
            for later, reading in enumerate(islice(readings, _READINGS)):
                leaf = replace(reading.prop, css=rule.css, xpath=rule.xpath, struck=False)
                if first.html:
                    leaf = replace(leaf, html=rule.css or ":scope", css=first.html, xpath=None)
                yield leaf, cost + RULE["later_reading"] * later + RULE["step"] * rule.expression.count(">")


def _name_cost(name: str, location: ValueLocation, context: Node) -> float:
    """Return a bonus where the column is named like the key. `title` and `original_title` often hold the same."""
    key = split_words(key_names(location, context)[0])
    words = split_words(name)
    if set(key).isdisjoint(words):
        return 0.0
    return RULE["same_name"] if key == words else RULE["like_name"]


def _cost(tester: RuleTester, leaf: Property, examples: Sequence[ExpectedValue], others: Sequence[Node]) -> float:
    values = tester.values(leaf, [example.context for example in examples])
    failed = [given for example, given in zip(examples, values, strict=True) if not example.accepts(given)]
    wrong = sum(map(bool, failed))
    unfilled = sum(not given for given in tester.values(leaf, others)) / (len(others) or 1)
    return RULE["wrong_example"] * wrong + RULE["missed_example"] * (len(failed) - wrong) + RULE["unfilled"] * unfilled
