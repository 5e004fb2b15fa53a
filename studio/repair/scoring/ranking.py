"""Which candidate each property gets, if any, and how sure that is."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from studio.extract import Sourced
from studio.extract.columns import Evaluator
from studio.learn import ValueLocation
from studio.page import Node
from studio.repair.candidates.columns import Candidate, Field, Values
from studio.repair.candidates.variants import candidates_for
from studio.repair.scoring.field_features import QUICK, SLOW, Sign
from studio.repair.scoring.threshold import BAR
from studio.repair.scoring.weights import ALONE, COLUMN
from studio.repair.target import Wanted

SHORTLIST = 16  # Candidates that get the slow signs too.
_BEHIND = 5  # One that is this far behind the leader does not catch up.
LEAST_CONFIDENCE = 0.25  # Below this, a property is reported as not found.


class Answer(NamedTuple):
    """Candidates with equal values, likeliest first."""

    candidates: list[Candidate]
    odds: float  # Their logarithm, against the property's not being there.
    confidence: float = 0.0


def own_column(wanted: Wanted, field: Field, evaluator: Evaluator, contexts: Sequence[Node | None]) -> list[Candidate]:
    """What the old rule still gives."""
    prop, places, texts = wanted.searching, {}, {}
    for at, traced in enumerate(evaluator.column(prop, contexts)):
        if isinstance(traced, Sourced) and traced.node:
            places[at] = [ValueLocation(traced.node, prop.attribute, json=prop.json)]
            texts[at] = traced.value if isinstance(traced.value, list) else [traced.value]
    return [Candidate(field, places, texts, wanted.is_address, "rule")] if texts else []


def shortlist(wanted: Wanted, field: Field, own: Sequence[Candidate]) -> list[tuple[float, Candidate]]:
    weights = ALONE if field.is_page else COLUMN
    scored = [(weigh(QUICK, weights, wanted, one), one) for one in candidates_for(wanted, field)]
    best = sorted(scored, key=lambda pair: -pair[0])[:SHORTLIST]
    best = [pair for pair in best if pair[0] > best[0][0] - _BEHIND]
    best += [(weigh(QUICK, weights, wanted, one), one) for one in own]
    bar = sum(weights[name] * expected(wanted) for name, expected in BAR.items())
    return [(score + weigh(SLOW, weights, wanted, one) - bar, one) for score, one in best]


def weigh(signs: Mapping[str, Sign], weights: Mapping[str, float], wanted: Wanted, found: Candidate) -> float:
    return sum(weight * sign(wanted, found) for name, sign in signs.items() if (weight := weights[name]))


def answers(wanted: Wanted, field: Field, own: Sequence[Candidate]) -> list[Answer]:
    grouped: dict[Values, list[tuple[float, Candidate]]] = {}
    for score, candidate in sorted(shortlist(wanted, field, own), key=lambda pair: -pair[0]):
        grouped.setdefault(candidate.values, []).append((score, candidate))
    return [
        Answer([candidate for _, candidate in group], math.log(sum(math.exp(score) for score, _ in group)))
        for group in grouped.values()
    ]


def assign(options: Mapping[Wanted, list[Answer]]) -> dict[str, Answer]:
    """The surest property chooses first, and no other takes the same values unless it held the same before."""
    left, chosen = dict(options), {}
    while left := {wanted: rest for wanted, rest in left.items() if rest}:
        wanted = max(left, key=lambda one: _surest(left[one]).odds)
        best = _surest(left.pop(wanted))
        if best.confidence >= LEAST_CONFIDENCE:
            chosen[wanted.prop.name] = best
            left = {other: list(_free(rest, best, other, wanted)) for other, rest in left.items()}
    return chosen


def _surest(options: Sequence[Answer]) -> Answer:
    best = max(options, key=lambda answer: answer.odds)
    agreeing = sum(math.exp(answer.odds) * _agreement(answer, best) for answer in options)
    return best._replace(confidence=agreeing / (1 + sum(math.exp(answer.odds) for answer in options)))


def _agreement(one: Answer, other: Answer) -> float:
    """Columns that differ in a few records are hardly rivals."""
    first, second = (set(answer.candidates[0].values) for answer in (one, other))
    return len(first & second) / len(first | second)


def _free(options: Sequence[Answer], taken: Answer, wanted: Wanted, taker: Wanted) -> Iterator[Answer]:
    may_share = wanted.is_address != taker.is_address or bool(set(wanted.squeezed) & set(taker.squeezed))
    return (answer for answer in options if may_share or _agreement(answer, taken) < 0.5)
