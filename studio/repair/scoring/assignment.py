"""Gives all properties their columns together, so that what one takes is lost to the others.

An assignment gives each property one answer or none, and no column twice. Its odds are the product of its answers'.
The likeliest assignment wins, and an answer's confidence is the share of the odds of all that agree with it.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from studio.fields import Target
from studio.repair.scoring.ranking import LEAST_CONFIDENCE, Answer

_ANSWERS = 6  # Of each property, the likeliest that are tried.
_BEAM = 48  # Partial assignments that are followed.
_SAME_COLUMN = 0.5  # The share of values that two answers have in common, from which they are one column.


class Decision(NamedTuple):
    """A property's answer, if one is likely enough, and the others, likeliest first. All have their confidence."""

    answer: Answer | None
    rivals: list[Answer]


class _Assignment(NamedTuple):
    odds: float  # Their logarithm.
    answers: tuple[Answer | None, ...]  # In the order of the properties.


def assign(options: Mapping[Target, list[Answer]]) -> dict[str, Decision]:
    """Return the decision for each property, by its name."""
    ranked = {target: sorted(own, key=lambda one: -one.odds)[:_ANSWERS] for target, own in options.items()}
    targets = sorted(ranked, key=lambda target: -max((one.odds for one in ranked[target]), default=0))
    assignments = _likeliest(targets, ranked)
    return {target.prop.name: _decision(at, ranked[target], assignments) for at, target in enumerate(targets)}


def _likeliest(targets: Sequence[Target], ranked: Mapping[Target, list[Answer]]) -> list[_Assignment]:
    """Return the likeliest assignments, best first, found by beam search."""
    beam = [_Assignment(0.0, ())]
    for at, target in enumerate(targets):
        grown = [_Assignment(odds, (*answers, None)) for odds, answers in beam]
        for answer in ranked[target]:
            clashing = {id(one) for other in targets[:at] for one in _clashing(answer, target, other, ranked[other])}
            free = (one for one in beam if clashing.isdisjoint(map(id, one.answers)))
            grown += [_Assignment(odds + answer.odds, (*answers, answer)) for odds, answers in free]
        beam = sorted(grown, key=lambda one: -one.odds)[:_BEAM]
    return beam


def _clashing(answer: Answer, target: Target, other: Target, others: Sequence[Answer]) -> list[Answer]:
    """Return the other property's answers that are the same column. Two that held the same values before may again."""
    if target.is_address != other.is_address or target.shares_values_with(other):
        return []
    return [one for one in others if _agreement(answer, one) >= _SAME_COLUMN]


def _decision(at: int, options: Sequence[Answer], assignments: Sequence[_Assignment]) -> Decision:
    weights = [math.exp(one.odds - assignments[0].odds) for one in assignments]
    shares = [
        sum(weight for weight, one in zip(weights, assignments, strict=True) if one.answers[at] is answer)
        / sum(weights)
        for answer in options
    ]

    def rated(answer: Answer) -> Answer:
        agreeing = (share * _agreement(answer, other) for share, other in zip(shares, options, strict=True))
        return answer._replace(confidence=sum(agreeing))

    best = max(assignments, key=_merit).answers[at]
    if best is not None and rated(best).confidence < LEAST_CONFIDENCE:
        best = None
    rivals = sorted((rated(one) for one in options if one is not best), key=lambda one: (-one.confidence, -one.odds))
    return Decision(rated(best) if best else None, rivals)


def _merit(assignment: _Assignment) -> float:
    """Return its odds, raised so that an answer of the least confidence is as good as none."""
    answered = sum(answer is not None for answer in assignment.answers)
    return assignment.odds + answered * math.log(1 / LEAST_CONFIDENCE - 1)


def _agreement(one: Answer, other: Answer) -> float:
    """Return the share of their values that two answers have in common. Those that differ in few are hardly rivals."""
    first, second = (set(answer.candidates[0].values) for answer in (one, other))
    return len(first & second) / len(first | second)
