"""The likeliest answers for one property, with their odds."""

import math
from collections.abc import Sequence
from functools import partial
from heapq import nlargest
from typing import NamedTuple

from studio.extract import Evaluator, Sourced
from studio.fields import (
    QUICK,
    SLOW,
    WORKING_RULE,
    Target,
    Values,
    same_marks,
    tags_in,
    threshold_of,
    weigh,
    weights_for,
)
from studio.learn import ValueLocation
from studio.page import Node
from studio.repair.candidates.columns import Candidate, RecordSet
from studio.repair.candidates.variants import candidates_for
from studio.repair.scoring.role_features import QUICK_ROLES, SLOW_ROLES, lost_kind

QUICK_FEATURES, SLOW_FEATURES = {**QUICK, **QUICK_ROLES}, {**SLOW, **SLOW_ROLES}
_QUICKEST = QUICK_ROLES | {name: QUICK[name] for name in ("length", "filled", "variety", "whole", "attribute", "items")}
_LONGLIST = 40  # Columns of a list that get more than the quickest features.
SHORTLIST = 16  # Candidates that get the slow features too.
_BEHIND = 5  # One that is this far behind the leader does not catch up.
SURE = 0.9  # Below this confidence, a property's other candidates are offered.
LEAST_CONFIDENCE = 0.25  # Below this, a property is reported as not found.


class Answer(NamedTuple):
    """Candidates with equal values, likeliest first."""

    candidates: list[Candidate]
    odds: float  # Their logarithm, against the property's not being there.
    confidence: float = 0.0

    @property
    def is_kept(self) -> bool:
        """Whether the old rule gives these values."""
        return any(candidate.origin == "rule" for candidate in self.candidates)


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
    offered = candidates_for(target, record_set)
    if len(offered) > _LONGLIST and not record_set.is_page:
        offered = nlargest(_LONGLIST, offered, key=partial(weigh, _QUICKEST, table, target))
    scored = [(weigh(QUICK_FEATURES, table, target, one), one) for one in offered]
    best = sorted(scored, key=lambda pair: -pair[0])[:SHORTLIST]
    best = [pair for pair in best if pair[0] > best[0][0] - _BEHIND]
    best += [(weigh(QUICK_FEATURES, table, target, one) + _benefit_of_doubt(target, one), one) for one in own]
    threshold = threshold_of(target, table)
    return [(score + weigh(SLOW_FEATURES, table, target, one) - threshold, one) for score, one in best]


def _benefit_of_doubt(target: Target, own: Candidate) -> float:
    """What an old rule gains if it reads from the very markup that it did. Other content is no reason to replace it.

    A rule that was written by hand remembers no markup. If it remembers no values either, only its type can refute it.
    """
    memory = target.prop.memory
    if not (memory and memory.traits):
        is_refutable = target.remembered or (target.prop.type != "text" and lost_kind(target, own))
        return WORKING_RULE["benefit" if is_refutable else "unrefuted"]
    old, new = target.fingerprint.path, own.path
    is_same = tags_in(old) == tags_in(new) and (old == new or same_marks(old, new) >= WORKING_RULE["same_marks"])
    return WORKING_RULE["benefit"] if is_same else 0


def answers(target: Target, record_set: RecordSet, own: Sequence[Candidate]) -> list[Answer]:
    """The shortlist, with candidates of equal values joined and their odds added."""
    grouped: dict[Values, list[tuple[float, Candidate]]] = {}
    for score, candidate in sorted(shortlist(target, record_set, own), key=lambda pair: -pair[0]):
        grouped.setdefault(candidate.values, []).append((score, candidate))
    return [
        Answer([candidate for _, candidate in group], math.log(sum(math.exp(score) for score, _ in group)))
        for group in grouped.values()
    ]
