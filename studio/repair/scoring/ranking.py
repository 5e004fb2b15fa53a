"""Which candidate each property gets, if any, and how sure that is."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from studio.extract import Evaluator, Sourced
from studio.fields import QUICK, SLOW, Target, Values, threshold_of, weigh, weights_for
from studio.learn import ValueLocation
from studio.page import Node
from studio.repair.candidates.columns import Candidate, RecordSet
from studio.repair.candidates.variants import candidates_for

SHORTLIST = 16  # Candidates that get the slow features too.
_BEHIND = 5  # One that is this far behind the leader does not catch up.
_SAME_COLUMN = 0.5  # The share of values that two answers have in common, from which they are one column.
LEAST_CONFIDENCE = 0.25  # Below this, a property is reported as not found.


class Answer(NamedTuple):
    """Candidates with equal values, likeliest first."""

    candidates: list[Candidate]
    odds: float  # Their logarithm, against the property's not being there.
    confidence: float = 0.0


def own_column(
    target: Target, record_set: RecordSet, evaluator: Evaluator, contexts: Sequence[Node | None]
) -> list[Candidate]:
    """The candidate that the old rule still gives, if any."""
    prop, places, texts = target.searching, {}, {}
    for at, traced in enumerate(evaluator.column(prop, contexts)):
        if isinstance(traced, Sourced) and traced.node:
            places[at] = [ValueLocation(traced.node, prop.attribute, json=prop.json)]
            texts[at] = traced.value if isinstance(traced.value, list) else [traced.value]
    return [Candidate(record_set, places, texts, target.is_address, "rule")] if texts else []


def shortlist(target: Target, record_set: RecordSet, own: Sequence[Candidate]) -> list[tuple[float, Candidate]]:
    """The likeliest candidates and the old rule's `own`, each with the logarithm of its odds."""
    table = weights_for(target, record_set.is_page)
    scored = [(weigh(QUICK, table, target, one), one) for one in candidates_for(target, record_set)]
    best = sorted(scored, key=lambda pair: -pair[0])[:SHORTLIST]
    best = [pair for pair in best if pair[0] > best[0][0] - _BEHIND]
    best += [(weigh(QUICK, table, target, one), one) for one in own]
    threshold = threshold_of(target, table)
    return [(score + weigh(SLOW, table, target, one) - threshold, one) for score, one in best]


def answers(target: Target, record_set: RecordSet, own: Sequence[Candidate]) -> list[Answer]:
    """The shortlist, with candidates of equal values joined and their odds added."""
    grouped: dict[Values, list[tuple[float, Candidate]]] = {}
    for score, candidate in sorted(shortlist(target, record_set, own), key=lambda pair: -pair[0]):
        grouped.setdefault(candidate.values, []).append((score, candidate))
    return [
        Answer([candidate for _, candidate in group], math.log(sum(math.exp(score) for score, _ in group)))
        for group in grouped.values()
    ]


def assign(options: Mapping[Target, list[Answer]]) -> dict[str, Answer]:
    """Each property's answer by its name, where one is likely enough.

    The surest property chooses first, and no other takes the same values unless it held the same before.
    """
    left, chosen = dict(options), {}
    while left := {target: rest for target, rest in left.items() if rest}:
        target = max(left, key=lambda one: _surest(left[one]).odds)
        best = _surest(left.pop(target))
        if best.confidence >= LEAST_CONFIDENCE:
            chosen[target.prop.name] = best
            left = {other: list(_free(rest, best, other, target)) for other, rest in left.items()}
    return chosen


def _surest(options: Sequence[Answer]) -> Answer:
    """The likeliest answer, with its confidence against the others and against none."""
    best = max(options, key=lambda answer: answer.odds)
    agreeing = sum(math.exp(answer.odds) * _agreement(answer, best) for answer in options)
    return best._replace(confidence=agreeing / (1 + sum(math.exp(answer.odds) for answer in options)))


def _agreement(one: Answer, other: Answer) -> float:
    """The share of their values that two answers have in common. Those that differ in few are hardly rivals."""
    first, second = (set(answer.candidates[0].values) for answer in (one, other))
    return len(first & second) / len(first | second)


def _free(options: Sequence[Answer], taken: Answer, target: Target, taker: Target) -> Iterator[Answer]:
    """The target's answers that are left once `taker` has taken one."""
    may_share = target.is_address != taker.is_address or target.shares_values_with(taker)
    return (answer for answer in options if may_share or _agreement(answer, taken) < _SAME_COLUMN)
