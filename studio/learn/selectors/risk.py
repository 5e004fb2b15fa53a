"""The named features of a rule that tell how likely it is to break, or to take something else."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field

from studio.learn.selectors.weights import SELECTOR, SHARES


@dataclass(slots=True, order=True, unsafe_hash=True)
class Risk:
    """Feature counts, made by `risk` and combined with `+`. Risks compare by `cost`, the weighted sum of the counts.

    The search makes thousands and reads only their cost, so the counts are added up only when they are asked for.
    """

    cost: float
    terms: Collection[tuple[str | Risk, float]] = field(compare=False)

    def __add__(self, other: Risk) -> Risk:
        return Risk(self.cost + other.cost, ((self, 1), (other, 1)))

    def share(self, name: str) -> Risk:
        """Return these features, counted only by the named share."""
        return Risk(self.cost * SHARES[name], ((self, SHARES[name]),))

    def counts(self) -> dict[str, float]:
        """Return the count of each feature that is present."""
        counts: dict[str, float] = defaultdict(float)
        for term, times in self.terms:
            inner = {term: 1.0} if isinstance(term, str) else term.counts()
            for name, count in inner.items():
                counts[name] += times * count
        return {name: count for name, count in counts.items() if count}


def risk(**counts: float) -> Risk:
    """Return the risk of these counts of features in weights.py, as in `risk(step=2, position=1)`."""
    return risk_of(counts.items())


def risk_of(counts: Collection[tuple[str, float]]) -> Risk:
    """Return the risk of these pairs of a feature and its count."""
    cost = 0.0
    for name, count in counts:
        cost += SELECTOR[name] * count
    return Risk(cost, counts)


def feature(name: str) -> Risk:
    """Return the risk of one feature."""
    return Risk(SELECTOR[name], ((name, 1),))


NO_RISK = risk()
