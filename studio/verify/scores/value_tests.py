"""The tests that look at each property's values, and report the worst property."""

import math
from collections.abc import Iterable, Iterator
from itertools import permutations

from studio.features import MEASURES
from studio.verify.columns import Column
from studio.verify.run import Run, Score
from studio.verify.scores.baseline import Baseline

_SURE = 20  # The G statistic at which a fall in the fill rate is beyond chance.
_ALWAYS = 0.85  # A property that is filled this often is missed even in one record,
_MISSED = 0.3  # with this much certainty.
_HALF = 3.6  # The shift, in standard deviations, at which a shape scores 50.
_SWAP = 2.0  # How much nearer each of two columns must be to the other's usual shape than to its own.
_OPTIONAL = 0.5  # A property that is filled less often than this may be missing from whole pages.
_MOVED = 0.6  # How much more of a column's values another column had than itself, if they have swapped.
_UNREMARKABLE = 90  # A shape that scores this much gets no reason.
Pair = tuple[str, Column, Column]  # A property's name, its column now, and its usual one.


def fill(run: Run, baseline: Baseline) -> Score | None:
    """How often each property has a value, against its usual rate.

    A fall that chance could explain counts less, and one that the records themselves explain not at all.
    """
    lost_pages = run.followed.get("failed") or not run.complete
    pairs = [pair for pair in _pairs(run, baseline) if not (pair[1].followed and lost_pages)]
    return _worst(Score(100) if pair[0] in run.absent else _fill_of(*pair) for pair in pairs if pair[2].filled)


def _fill_of(name: str, now: Column, usual: Column) -> Score:
    rate, expected = now.filled / now.records, usual.filled / usual.records
    if rate >= expected:
        return Score(100)
    apart = _log_likelihood(now.filled, now.records) + _log_likelihood(usual.filled, usual.records)
    surprise = 2 * (apart - _log_likelihood(now.filled + usual.filled, now.records + usual.records))
    certainty = min(max(surprise / _SURE, _MISSED if expected >= _ALWAYS else 0), 1)
    if expected < _ALWAYS:  # What only some records have, such as a discount, comes and goes on whole pages.
        certainty *= expected / 2 if expected < _OPTIONAL else expected
    value = round(100 - 100 * certainty * (1 - rate / expected))
    return Score(value, f"{name!r} is filled in {rate:.0%} of records, usually in {expected:.0%}")


def _log_likelihood(hits: int, tries: int) -> float:
    return sum(part * math.log(part / tries) for part in (hits, tries - hits) if part)


def shape(run: Run, baseline: Baseline) -> Score | None:
    """Whether each property's values have their usual type and shape, and not those of another property."""
    pairs = [(name, now, usual) for name, now, usual in _pairs(run, baseline) if _are_comparable(now, usual)]
    return _worst([*(_shape_of(*pair) for pair in pairs), *_swaps(pairs), *_types(run, baseline)])


def _are_comparable(now: Column, usual: Column) -> bool:
    return now.kind == usual.kind and bool(now.shape.size and usual.shape.size)


def _shape_of(name: str, now: Column, usual: Column) -> Score:
    shift, measure = max(zip(now.shape.shifts(usual.shape), MEASURES, strict=True), key=lambda pair: abs(pair[0]))
    value = round(100 / (1 + (now.shape.distance(usual.shape) / _HALF) ** 6))
    if value >= _UNREMARKABLE:
        return Score(value)
    return Score(value, f"the values of {name!r} {measure.more if shift > 0 else measure.less}")


def _swaps(pairs: list[Pair]) -> Iterator[Score]:
    """A score of 0 for each property that now has another's values, or has exchanged shapes with another."""
    for (name, now, usual), (other, other_now, other_usual) in permutations(pairs, 2):
        moved = len(now.digests) > 2 and now.share_in(other_usual) - now.share_in(usual) > _MOVED
        if moved or (_is_nearer(now, other_usual, usual) and _is_nearer(other_now, usual, other_usual)):
            yield Score(0, f"{name!r} holds what used to be in {other!r}")


def _is_nearer(now: Column, other: Column, own: Column) -> bool:
    return now.shape.distance(own.shape) - now.shape.distance(other.shape) > _SWAP


def _types(run: Run, baseline: Baseline) -> Iterator[Score]:
    usual = sum(earlier.problems for earlier in baseline.runs) / (sum(earlier.count for earlier in baseline.runs) or 1)
    if run.count and not run.absent and (excess := run.problems / (run.count + 1) - usual) > 0:
        yield Score(round(100 - 100 * min(excess, 1)), f"{run.problems} values are not of their property's type")


def sameness(run: Run, baseline: Baseline) -> Score | None:
    """How many of each property's values the last good run of the same query had. Alone, it shows no fault."""
    before = baseline.same[0].columns if baseline.same and run.whole else {}
    names = [name for name, _, _ in _pairs(run, baseline) if name in before and before[name].digests]
    shares = {name: _kept(before[name], run.columns[name]) for name in names}
    if not shares:
        return None
    least = min(shares, key=shares.__getitem__)
    reason = f"{1 - shares[least]:.0%} of the values of {least!r} are different" if shares[least] < 1 else ""
    return Score(round(100 * shares[least]), reason)


def _kept(before: Column, now: Column) -> float:
    """The share of the earlier values that are still there, lowered where values now come twice."""
    return before.share_in(now) * min(before.shape.size / (now.shape.size or 1), 1)


def _pairs(run: Run, baseline: Baseline) -> list[Pair]:
    known = {name: column for name, column in baseline.columns.items() if name not in baseline.settings.ignore}
    return [(name, column, known[name]) for name, column in run.columns.items() if name in known]


def _worst(scores: Iterable[Score]) -> Score | None:
    return min(scores, default=None)
