"""How well a rule fits the examples, and the records that are no examples."""

import math
from collections.abc import Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from studio.learn.locations import ValueLocation
from studio.learn.ranking.field_similarity import FieldSimilarity, text_before
from studio.learn.ranking.rule_tester import ExpectedValue, RuleTester
from studio.model import Property
from studio.page import Match, Node, visible_text
from studio.values import pattern

RECORD = 3.0  # The cost of one other record whose value is missed.
_WORSE = 3.0  # A wrong value is worse than a missing one.
_UNASKED = 7.0  # The cost of a value for an example that does not mention one.


class Fit(NamedTuple):
    loss: float
    prop: Property
    place: ValueLocation  # From which it was made.
    right: frozenset[int]  # The cells whose value it gives,
    wrong: frozenset[int]  # and those for which it gives another.
    doubtful: frozenset[int]  # The other records in which it finds something unlike the examples.
    support: int  # The records in which it finds anything.
    weights: Mapping[int, float]  # How like the examples its value is, in each other record that has one.
    alone: bool = True  # It matches nothing else in the example.


class FitScorer:
    """`contexts` are those of the cells, then the other records."""

    def __init__(self, tester: RuleTester, cells: Sequence[ExpectedValue], others: Sequence[Node]) -> None:
        self.tester, self.cells = tester, cells
        self.contexts = [*(cell.context for cell in cells), *others]
        self.filled = frozenset(at for at, cell in enumerate(cells) if cell.options)
        self.looks: dict[ValueLocation, FieldSimilarity] = {}

    def errors(self, fit: Fit) -> int:
        return len(self.filled - fit.right | fit.wrong)

    def fit(self, prop: Property, place: ValueLocation, seed: ExpectedValue, matches: list[list[Match]]) -> Fit | None:
        """None where the rule does not even give the example from which it was made."""
        first = self.tester.values(prop, [seed.context])
        if not seed.accepts(first[0]):
            return None
        values = self.tester.values(prop, self.contexts) if len(self.contexts) > 1 else first
        right = frozenset(at for at in self.filled if self.cells[at].accepts(values[at]))
        given = [at for at in range(len(self.cells)) if values[at] and at not in right]
        wrong = frozenset(at for at in given if self.cells[at].firm)
        others = range(len(self.cells), len(self.contexts))
        weights = {at: self._weight(prop, place, self.contexts[at], matches[at], values[at]) for at in others}
        loss = _UNASKED * (len(given) - len(wrong)) + RECORD * sum(
            1 - weight * (1 if weight > 0 else _WORSE) for weight in weights.values()
        )
        loss += sum(math.log2(len(values[at]) / len(self.cells[at].options[0])) for at in right if seed.partial)
        doubtful = frozenset(at for at, weight in weights.items() if weight < -0.2).union(given)
        return Fit(
            loss,
            prop,
            place,
            right,
            wrong,
            doubtful,
            sum(map(bool, values)),
            {at: weights[at] for at in others if values[at]},
        )

    def _weight(
        self, prop: Property, place: ValueLocation, context: Node, found: list[Match], values: list[str]
    ) -> float:
        if not values or not found:
            return 0.0
        if prop.column and not prop.steps:
            return 1.0
        looks = self._looks(place)
        if prop.many:
            pairs = islice(zip(found, values, strict=False), 8)
            weights = [looks.weight(context, [match], value) for match, value in pairs]
            return (
                sum(weights) / len(weights)
                - 0.2 / len(values)
                - 0.6 * (1 - min(len(found) / looks.items(context, found[0]), 1))
            )
        before = _before_cut(prop, found[0], values[0]) if prop.steps else None
        return looks.weight(context, found if prop.join else found[:1], values[0], before)

    def _looks(self, place: ValueLocation) -> FieldSimilarity:
        """Of the place that a rule was made from, and of the other examples."""
        if place not in self.looks:
            cells = [self.cells[at] for at in sorted(self.filled)[:6]]
            examples = [(cell.context, self._like(place, cell)) for cell in cells]
            items = {item.element.attr("class"): item for item in cells[0].options[0][1:]}.values()
            examples += [
                (cells[0].context, own) for item in items if (own := self.tester.inside(item, cells[0].context))
            ][:3]
            rivals = [
                (cell.context, own)
                for cell in cells[:2]
                for one in cell.rivals
                if (own := self.tester.inside(one, cell.context))
            ]
            self.looks[place] = FieldSimilarity(self.tester.page, examples, rivals, self.contexts[len(self.cells) :])
        return self.looks[place]

    def _like(self, place: ValueLocation, cell: ExpectedValue) -> ValueLocation:
        if own := self.tester.inside(place, cell.context):
            return own
        options = [self.tester.inside(option[0], cell.context) or option[0] for option in cell.options]
        alike = (one for one in options if (one.attribute, one.element.tag) == (place.attribute, place.element.tag))
        return next(alike, options[0])


def _before_cut(prop: Property, match: Match, value: str) -> str | None:
    """Where the value stands twice in its text, the pattern says which it took."""
    whole, step = match if isinstance(match, str) else visible_text(match), prop.steps[0]
    found = pattern(step.pattern).search(whole) if step.do == "cut" and whole.count(value) > 1 else None
    return whole[: found.start(1)] if found and found.groups() == (value,) else text_before(whole, value)
