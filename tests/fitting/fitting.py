"""Fits a table of weights to labelled choices, and scores it on sites that the fit has not seen.

The model is a conditional logit: a candidate's probability is the softmax of its weighted sum among its rivals, and
the weights make the right candidates likeliest.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple
from zlib import crc32

import numpy as np

FOLDS = 3
OWN_PAGES = ""  # The site of the project's own test pages, which are in every fit and are never held out.
_STEPS = 250
_RATE = 0.15


class Choice(NamedTuple):
    """One decision on a labelled page. Several of its candidates may be right."""

    table: str
    kind: str  # Scores are reported by kind.
    site: str
    rows: list[dict[str, float]]  # The features of each candidate. An absent one is 0.
    right: list[bool]


@dataclass
class Table:
    """A table of weights, and how to fit it. By default a fit stays near the present weights, and keeps their signs."""

    weights: dict[str, float]
    costs: bool = False  # The lowest sum wins.
    prior: dict[str, float] | None = None  # What the weights are pulled towards, so that no feature decides alone.
    caution: float = 1.5  # The strength of that pull.
    bounds: dict[str, tuple[float, float]] = field(default_factory=dict)
    importance: dict[str, float] = field(default_factory=dict)  # Of a kind of choice; otherwise 1.
    threshold: str | None = None  # The feature that is 1 for the candidate "none of these", and 0 for all others.
    digits: int = 2

    def bounds_of(self, name):
        least = 10**-self.digits
        weight = self.weights[name]
        return self.bounds.get(name, (least, np.inf) if weight > 0 else (-np.inf, -least) if weight < 0 else (0, 0))


def fit(table, choices):
    """Return the weights by name, found by gradient ascent with Adam. A feature that no choice has keeps its weight."""
    names = sorted({name for choice in choices for row in choice.rows for name, value in row.items() if value})
    features = _matrix(choices, names) * (-1 if table.costs else 1)
    right = np.concatenate([choice.right for choice in choices])
    sizes = np.array([len(choice.rows) for choice in choices])
    importance = np.repeat([table.importance.get(choice.kind, 1) for choice in choices], sizes)
    prior = np.array([(table.prior or table.weights)[name] for name in names], float)
    low, high = np.array([table.bounds_of(name) for name in names]).T
    centre = np.zeros(len(names))
    if table.threshold in names:  # Then the threshold is fitted as its distance from the usual right candidate.
        is_real = features[:, names.index(table.threshold)] == 0
        centre = features[right & is_real].mean(axis=0)
        features -= np.outer(is_real, centre)

    weights, speed, spread = prior, 0, 0
    for step in range(_STEPS):
        scores = features @ weights
        surprise = _softmax(np.where(right, scores, -np.inf), sizes) - _softmax(scores, sizes)
        slope = (features.T @ (importance * surprise) - table.caution * (weights - prior)) / len(choices)
        speed, spread = 0.9 * speed + 0.1 * slope, 0.98 * spread + 0.02 * slope**2
        weights = np.clip(weights + _RATE * (1 - step / _STEPS) * speed / (np.sqrt(spread) + 1e-6), low, high)
    if table.threshold in names:
        weights[names.index(table.threshold)] += centre @ weights
    return table.weights | {name: round(float(one), table.digits) for name, one in zip(names, weights, strict=True)}


def _matrix(choices, names):
    column = {name: at for at, name in enumerate(names)}
    rows = [row for choice in choices for row in choice.rows]
    matrix = np.zeros((len(rows), len(names)))
    for at, row in enumerate(rows):
        for name, value in row.items():
            if value:
                matrix[at, column[name]] = value
    return matrix


def _softmax(scores, sizes):
    """Return each candidate's probability within its choice. `sizes` are the choices' numbers of candidates."""
    starts = np.cumsum(sizes) - sizes
    odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
    return odds / np.repeat(np.add.reduceat(odds, starts), sizes)


def chooses_rightly(table, weights, choice):
    """Return whether the candidate that wins under these weights is a right one."""
    sums = [sum(weights[name] * value for name, value in row.items()) for row in choice.rows]
    return choice.right[sums.index(min(sums) if table.costs else max(sums))]


def fold_of(site):
    return None if site == OWN_PAGES else crc32(site.encode()) % FOLDS


def held_out_weights(table, choices):
    """Return the weights for each fold, fitted on the other folds' sites. One with nothing to learn from has the prior."""
    rest = {fold: [choice for choice in choices if fold_of(choice.site) != fold] for fold in range(FOLDS)}
    return {fold: fit(table, own) if own else table.prior or table.weights for fold, own in rest.items()}


def accuracy(table, choices, weights_by_fold):
    """Return by kind the share of right choices, where each site counts once. Folds that are not given are left out."""
    hits = defaultdict(lambda: defaultdict(list))
    for choice in choices:
        if weights := weights_by_fold.get(fold_of(choice.site)):
            hits[choice.kind][choice.site].append(chooses_rightly(table, weights, choice))
    return {kind: fmean(map(fmean, by_site.values())) for kind, by_site in hits.items()}
