"""How well a rule fits: whether it gives the examples, and whether it finds their like in the other records."""

import math
from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from studio.cutting import text_before
from studio.features import elements
from studio.fields import cut_distance
from studio.learn.locations import ValueLocation
from studio.learn.ranking.field_similarity import FieldSimilarity, ValueInRecord
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.learn.selectors.risk import Risk, risk
from studio.model import Property
from studio.page import Match, Node, visible_text
from studio.values import pattern

_DOUBTFUL = -0.2  # A value with a lower similarity is taken for another field's.
_COMPARED_EXAMPLES = 6
_COMPARED_ITEMS = 8


class Fit(NamedTuple):
    """What a rule gives. Examples and other records are named by their index in `FitScorer.contexts`."""

    risk: Risk  # The features of what it gives; the search adds those of the rule itself.
    prop: Property
    location: ValueLocation  # From which the rule was made.
    right: frozenset[int]  # The examples whose value it gives,
    wrong: frozenset[int]  # and those for which it gives another.
    doubtful: frozenset[int]  # The records in which it finds something unasked for, or unlike the examples.
    support: int  # In how many records it finds anything.
    similarities: Mapping[int, float]  # To the examples, of its value in each other record that has one.
    alone: bool = True  # It matches nothing else in the example.

    @property
    def cost(self) -> float:
        return self.risk.cost


class FitScorer:
    """Measures the rules for one property. `contexts` are the records of the examples, then the other records."""

    def __init__(self, tester: RuleTester, examples: Sequence[ExpectedValue], others: Sequence[Node]) -> None:
        self.tester, self.examples, self.others = tester, examples, others
        self.contexts = [*(example.context for example in examples), *others]
        self.filled = frozenset(at for at, example in enumerate(examples) if example.options)
        self._fields: dict[ValueLocation, FieldSimilarity] = {}

    def errors(self, fit: Fit) -> int:
        """Return how many examples the rule misses or gets wrong."""
        return len((self.filled - fit.right) | fit.wrong)

    def fit(
        self, prop: Property, location: ValueLocation, seed: ExpectedValue, matches: list[list[Match]]
    ) -> Fit | None:
        """Return the rule's fit, or None if it does not even give `seed`, the example from which it was made."""
        values = self.tester.values(prop, [seed.context])
        if not seed.accepts(values[0]):
            return None
        if len(self.contexts) > 1:
            values = self.tester.values(prop, self.contexts)
        right = frozenset(at for at in self.filled if self.examples[at].accepts(values[at]))
        unexpected = [at for at in range(len(self.examples)) if values[at] and at not in right]
        wrong = frozenset(at for at in unexpected if self.examples[at].firm)
        others = range(len(self.examples), len(self.contexts))
        similarities = {
            at: self._similarity(prop, location, self.contexts[at], matches[at], values[at])
            for at in others
            if values[at]
        }
        empty_cells = sum(not values[at] and _is_empty_cell(prop, matches[at]) for at in others)
        features = risk(
            unasked_value=len(unexpected) - len(wrong),
            missed_record=len(self.others) - empty_cells - sum(one for one in similarities.values() if one > 0),
            wrong_record=-sum(one for one in similarities.values() if one < 0),
            extra_items=self._extra_items(values, right) if seed.partial else 0,
        )
        doubtful = frozenset(at for at, similarity in similarities.items() if similarity < _DOUBTFUL).union(unexpected)
        return Fit(features, prop, location, right, wrong, doubtful, sum(map(bool, values)), similarities)

    def _extra_items(self, values: list[list[str]], right: Collection[int]) -> float:
        return sum(math.log2(len(values[at]) / len(self.examples[at].options[0])) for at in right)

    def _similarity(
        self, prop: Property, location: ValueLocation, context: Node, matches: list[Match], values: list[str]
    ) -> float:
        """Return how like the examples the rule's value in another record is, from -1 to 1."""
        if not matches:
            return 0.0
        if prop.column and not prop.steps:
            return 1.0
        if location not in self._fields:
            self._fields[location] = FieldSimilarity(
                self.tester.page, self._example_values(location), self._rival_values(), self.others
            )
        field = self._fields[location]
        if prop.many:
            items = islice(zip(matches, values, strict=False), _COMPARED_ITEMS)
            each = [field.similarity(context, [match], value) for match, value in items]
            similarity = min(each) if min(each) < _DOUBTFUL and max(each) > 0 else fmean(each)  # A stranger spoils it.
            return similarity - field.list_distance(context, matches, len(values))
        if not prop.steps:
            return field.similarity(context, matches if prop.join else matches[:1], values[0])
        whole = matches[0] if isinstance(matches[0], str) else visible_text(matches[0])
        before = _before_cut(prop, whole, values[0])
        similarity = field.similarity(context, matches if prop.join else matches[:1], values[0], before)
        return similarity - cut_distance(location.text, location.uncut, values[0], whole)

    def _compared_examples(self) -> list[ExpectedValue]:
        return [self.examples[at] for at in sorted(self.filled)[:_COMPARED_EXAMPLES]]

    def _example_values(self, location: ValueLocation) -> list[ValueInRecord]:
        """Return each example's value. Of a list, also some further items with other classes."""
        examples = self._compared_examples()
        found = [(example.context, self._counterpart(location, example)) for example in examples]
        items = {item.element.attr("class"): item for item in examples[0].options[0][1:]}
        return found + self._in_record(examples[0].context, items.values())[:3]

    def _rival_values(self) -> list[ValueInRecord]:
        examples = self._compared_examples()[:2]
        return [rival for example in examples for rival in self._in_record(example.context, example.rivals)]

    def _in_record(self, context: Node, locations: Collection[ValueLocation]) -> list[ValueInRecord]:
        return [(context, inner) for location in locations if (inner := self.tester.inside(location, context))]

    def _counterpart(self, location: ValueLocation, example: ExpectedValue) -> ValueLocation:
        """Return the example's location that is most like the one from which a rule was made."""
        if inner := self.tester.inside(location, example.context):
            return inner
        options = [self.tester.inside(option[0], example.context) or option[0] for option in example.options]
        kind = location.attribute, location.element.tag
        return next((one for one in options if (one.attribute, one.element.tag) == kind), options[0])


def _is_empty_cell(prop: Property, matches: list[Match]) -> bool:
    """Whether the rule reads a whole cell, and that is blank. The record then has no such value, and none is missed."""
    cell = next(elements(matches), None)
    return cell is not None and cell.tag == "td" and not (prop.attribute or prop.steps or cell.text.strip())


def _before_cut(prop: Property, whole: str, value: str) -> str | None:
    """Return the text before a value that was cut. If it stands there twice, the pattern says which it took."""
    step = prop.steps[0]
    if step.do == "cut" and whole.count(value) > 1:
        found = pattern(step.pattern).search(whole)
        if found and found.groups() == (value,):
            return whole[: found.start(1)]
    return text_before(whole, value)
